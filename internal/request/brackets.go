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
	all, err := c.tournaments()
	if err != nil {
		return answer{}, err
	}
	table, data := heading("NAME", "WHAT", "ORGANISER", "NOW", "WHEN"), []json.RawMessage{}
	for _, t := range all {
		encoded, err := tournament.JSON(t)
		if err != nil {
			return answer{}, err
		}
		table.add(t.Name, t.Summary, t.Organiser, t.Progress, t.When)
		data = append(data, encoded)
	}
	return answer{table.or("No tournament is open. To make one: " + c.commandLine("tournament create NAME")), data}, nil
}

func showTournament(c *Call) (answer, error) {
	text, err := c.arcade.Tournaments.Document(c.ctx, c.payer, c.arg(0), c.tournamentFormat())
	return answer{text: text}, err
}

// showChanged is showTournament after a change to an open one, which no limit may then make look refused.
func showChanged(c *Call) (answer, error) {
	t, err := c.arcade.Tournaments.Show(c.ctx, c.arg(0))
	if err != nil {
		return answer{}, err
	}
	text, err := c.tournamentFormat().Write(t)
	return answer{text: text}, err
}

func (c *Call) tournamentFormat() tournament.Format {
	if c.has("json") {
		return tournament.Format{Name: "indented JSON", Write: indentedTournament}
	}
	return tournament.Format{Name: "text", Write: c.printedTournament}
}

func indentedTournament(t *protocol.Tournament) (string, error) {
	data, err := tournament.JSON(t)
	if err == nil {
		data, err = json.MarshalIndent(data, "", "  ")
	}
	return string(data) + "\n", err
}

func (c *Call) printedTournament(t *protocol.Tournament) (string, error) {
	text := fmt.Sprintf("%s: %s\n%s, by %s\n", t.Name, t.Progress, t.Summary, t.Organiser)
	if t.When != "" {
		text += t.When + "\n"
	}
	if t.OpenRoom != "" {
		text += "Too few came, so there is an open room: " + c.arcade.Address.SSHCommand(c.caller.Arrival, t.Game, t.OpenRoom) + "\n"
	}
	text += "\n" + entrantsOf(t).or("Nobody has entered.") + "\n"
	if t.State != "open" {
		return text + matchesOf(t).or("It never started."), nil
	}
	command, link := c.arcade.Address.TournamentInvite(c.caller.Arrival, t.Name)
	text += fmt.Sprintf("Players enter with either of these:\n    %s\n    %s\n", command, link)
	if t.StartsAt == "" {
		return text + fmt.Sprintf("Its organiser starts it with:\n    %s\n", c.commandLine("tournament start "+t.Name)), nil
	}
	if calendar := c.arcade.CalendarURL(c.caller.Arrival); calendar != "" && !t.Unlisted {
		text += fmt.Sprintf("A calendar can subscribe to:\n    %s\n", calendar)
	}
	return text, nil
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
