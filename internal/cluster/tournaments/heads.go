package tournaments

import (
	"context"
	"fmt"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/tournament"
)

// maxMatchesInHead lets every knockout come in one answer.
const maxMatchesInHead = 63

func headOf(live tournament.Live, err error) (wire.TournamentHead, error) {
	if err != nil || len(live.Matches) <= maxMatchesInHead {
		return wire.TournamentHead{Live: live}, err
	}
	live.Tournament = new(*live.Tournament)
	live.Matches = nil
	return wire.TournamentHead{Live: live, Partial: true}, nil
}

// complete adds the matches that a head leaves out. Each version is fetched once, however many ask for it.
func (r *remoteDirector) complete(ctx context.Context, head wire.TournamentHead) (tournament.Live, error) {
	live := head.Live
	if !head.Partial {
		return live, nil
	}
	if kept, found := r.fetched.Get(live.Name); found && kept.ID == live.ID && kept.Version == live.Version {
		live.Tournament = kept
		return live, nil
	}
	whole, err, _ := r.fetching.Do(fmt.Sprint(live.ID, live.Version), func() (any, error) {
		whole, err := call(context.WithoutCancel(ctx), r.node, cluster.Home, wire.FetchTournament, live.Name)
		if err == nil {
			r.fetched.Put(live.Name, whole.Tournament)
		}
		return whole, err
	})
	return whole.(tournament.Live), err
}
