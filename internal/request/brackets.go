package request

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/protocol"
)

func printTournaments(c *Call) (answer, error) {
	all, err := c.arcade.Tournaments.List(c.ctx, c.actor())
	if err != nil {
		return answer{}, err
	}
	table, data := heading("NAME", "WHAT", "ORGANISER", "NOW"), []json.RawMessage{}
	for _, t := range all {
		encoded, err := tournament.JSON(t)
		if err != nil {
			return answer{}, err
		}
		table.add(t.Name, t.Summary, t.Organiser, t.Progress)
		data = append(data, encoded)
	}
	return answer{table.or("No tournament is open. To make one: " + c.commandLine("tournament create NAME")), data}, nil
}

func showTournament(c *Call) (answer, error) {
	t, err := c.arcade.Tournaments.Show(c.ctx, c.arg(0))
	if err != nil {
		return answer{}, err
	}
	text := fmt.Sprintf("%s: %s\n%s, by %s\n\n%s\n", t.Name, t.Progress, t.Summary, t.Organiser, entrantsOf(t).or("Nobody has entered."))
	if t.State == "open" {
		command, link := c.arcade.Address.TournamentInvite(c.caller.Arrival, t.Name)
		text += fmt.Sprintf("Players enter with either of these:\n    %s\n    %s\nIts organiser starts it with:\n    %s\n", command, link, c.commandLine("tournament start "+t.Name))
	} else {
		text += matchesOf(t).or("It never started.")
	}
	data, err := tournament.JSON(t)
	return answer{text, data}, err
}

func entrantsOf(t *protocol.Tournament) columns {
	known := func(number uint32) any {
		if number == 0 {
			return "-"
		}
		return number
	}
	table := heading("PLACE", "NAME", "SEED", "WON", "LOST", "NOW")
	for _, e := range t.Entrants {
		now := "away"
		if e.Dropped {
			now = "dropped"
		} else if e.Online {
			now = "online"
		}
		table.add(known(e.Place), room.Person{Name: e.Name, Bot: e.Bot}.Label(), known(e.Seed), e.Wins, e.Losses, now)
	}
	return table
}

func matchesOf(t *protocol.Tournament) columns {
	table := heading("MATCH", "STAGE", "PLAYERS", "RESULT")
	for _, m := range t.Matches {
		var players []string
		for _, p := range m.Players {
			players = append(players, fmt.Sprint(p.Name, " ", p.Score))
		}
		table.add(m.Number, m.Title, strings.Join(players, ", "), m.Progress)
	}
	return table
}
