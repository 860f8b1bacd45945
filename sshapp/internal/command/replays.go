package command

import (
	"cmp"
	"context"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/sshapp/internal/tui"
	"github.com/hovershell/hovershell/store"
)

func openReplay(call Call) (tui.Start, error) {
	at, err := playback.ParseMoment(call.options["at"])
	if err != nil {
		return tui.Start{}, misuse("--at: %v.", err)
	}
	if call.arg(0) == "" {
		return tui.Start{}, misuse("ID is missing.")
	}
	return tui.Start{Replay: call.arg(0), At: at}, nil
}

func replays(ctx context.Context, r request) (answer, error) {
	matches, err := r.arcade.Reports.Replays(ctx, r.caller.Account.ID)
	if err != nil {
		return answer{}, err
	}
	type listed struct {
		ID string `json:"id"`
		store.RecentMatch
		URL string `json:"url"`
	}
	all, table := []listed{}, heading("ID", "ENDED (UTC)", "GAME", "MODE", "MAP", "RESULT", "POINTS")
	for _, m := range matches {
		_, link := r.arcade.Address.ReplayInvite(r.caller.Arrival, m.Replay, 0)
		all = append(all, listed{m.Replay, m, link})
		table.add(m.Replay, m.Ended.Format("2006-01-02 15:04"), m.Game, m.Mode, cmp.Or(m.Map, "-"), stats.Outcome(m), m.Points)
	}
	text := table.or("You have no replays yet. Each round that you play makes one.")
	if len(all) > 0 {
		command, link := r.arcade.Address.ReplayInvite(r.caller.Arrival, all[0].ID, 0)
		text += "\nTo watch the newest:\n    " + command + "\n    " + link + "\n"
	}
	return answer{text, all}, nil
}
