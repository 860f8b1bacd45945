package arcade

import (
	"context"
	"net/netip"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/replay/library"
	"github.com/hovershell/hovershell/store"
)

// A Recorder passes what rooms report to the store's queue, and to the replays.
type Recorder struct {
	Store *store.Store
	// Replays may be nil, if the hub records nothing.
	Replays *library.Library
	// addresses are those that a round's replay may count against.
	addresses []netip.Prefix
}

// Kill is for [engine.Config.OnKill].
func (r Recorder) Kill(kill room.Kill) {
	record := store.Kill{
		Match: kill.Match, Seq: kill.Seq, Time: kill.Time, Game: kill.Game, Public: kill.Listed,
		Victim: party(kill.Victim), Weapon: kill.Cause.With, Bounced: kill.Cause.Bounced,
	}
	if kill.Killer != nil {
		record.Killer = new(party(*kill.Killer))
	}
	r.Store.RecordKill(record)
}

// Result is for [engine.Config.OnResult].
func (r Recorder) Result(result room.Result) {
	r.replay(result)
	r.Store.RecordResult(result.Round, result.ShowRatings)
}

func (r Recorder) replay(result room.Result) {
	if result.Recording != nil {
		r.Replays.Add(result.Round, result.Recording, r.addresses...)
	}
}

func party(person room.Person) store.Party {
	return store.Party{ID: max(person.ID, 0), Bot: person.Bot}
}

// Stored is for rooms that keep a result until it is safe. What is handed over again after a failure does no
// harm: the store, the replays and a bracket each take a kill or a round only once.
func (a *Arcade) Stored(ctx context.Context) error {
	if err := a.Director.CountRounds(ctx); err != nil {
		return err
	}
	if err := a.Store.Flush(ctx); err != nil {
		return err
	}
	return a.Replays.Flush(ctx)
}

// Saved is [store.Store.Saved] for results that the director still has, too.
func (a *Arcade) Saved(ctx context.Context) error {
	if err := a.Director.CountRounds(ctx); err != nil {
		return err
	}
	return a.Store.SavedAtOnce(ctx)
}
