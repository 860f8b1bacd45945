package request

import (
	"cmp"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/store"
)

func results(c *Call) (answer, error) {
	if c.has("csv") && c.has("json") {
		return answer{}, misuse("Choose one of --csv and --json.")
	}
	var of store.RoundsOf
	switch {
	case c.has("room") && c.has("tournament"):
	case c.has("room"):
		of = store.OfRoom
	case c.has("tournament"):
		of = store.OfTournament
	}
	rounds, err := c.arcade.Reports.Rounds(c.ctx, c.arg(0), of, c.caller.Account.ID, c.arcade.Moderator.IsAdmin(c.caller.Key))
	if err != nil {
		return answer{}, err
	}
	if c.has("csv") {
		return answer{text: stats.RoundsCSV(rounds)}, nil
	}
	if c.has("json") {
		return answer{data: rounds}, nil
	}
	table := heading("ROUND", "ENDED (UTC)", "ROOM", "GAME", "MODE", "PLACE", "NAME", "SIDE", "POINTS", "KILLS", "DEATHS", "")
	for i, round := range rounds {
		for j, p := range round.Players {
			lead := []any{"", "", "", "", ""}
			if j == 0 {
				lead = []any{i + 1, round.Ended.Format("2006-01-02 15:04"), round.Room, round.Game, round.Mode}
			}
			name := room.Person{Name: cmp.Or(p.Name, plaintext.DeletedName), Bot: p.Bot}.Label()
			table.add(append(lead, p.Place, name, cmp.Or(spec.SideNames[p.Team], "-"), p.Points, p.Kills, p.Deaths, outcome(round, p))...)
		}
	}
	return answer{text: table.or("No round has been played there yet.")}, nil
}

func outcome(round store.Round, p store.RoundPlayer) string {
	switch {
	case p.Left:
		return "left"
	case p.Won:
		return "won"
	case !round.Finished:
		return "stopped"
	}
	return ""
}
