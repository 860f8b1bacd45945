package command

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/sim"
)

type commandHelp struct {
	Name     string `json:"name"`
	Usage    string `json:"usage"`
	Summary  string `json:"summary"`
	Terminal bool   `json:"terminal"`
	Admin    bool   `json:"admin"`
}

type gameHelp struct {
	Name  string   `json:"name"`
	Modes []string `json:"modes"`
	Maps  []string `json:"maps"`
	Seats int      `json:"seats"`
}

func describe(game sim.Game) gameHelp {
	described := gameHelp{Name: game.Name, Maps: []string{}, Seats: game.Seats}
	for _, mode := range game.Modes {
		described.Modes = append(described.Modes, mode.Name)
	}
	for _, arena := range game.Maps {
		described.Maps = append(described.Maps, arena.Name)
	}
	return described
}

func help(_ context.Context, r request) (answer, error) {
	var (
		text strings.Builder
		data struct {
			Commands []commandHelp `json:"commands"`
			Games    []gameHelp    `json:"games"`
			Key      string        `json:"key"`
			Account  string        `json:"account"`
		}
	)
	games := r.arcade.Hub.Games()
	fmt.Fprintf(&text, "Usage: %s\n\n", r.arcade.Address.SSHCommand(r.caller.Arrival, "[COMMAND]"))
	for _, c := range visible(all(games), r.arcade.Moderator.IsAdmin(r.caller.Key)) {
		data.Commands = append(data.Commands, commandHelp{c.name, c.usage(), c.summary, c.screen != nil, c.admin})
		fmt.Fprintf(&text, "  %s\n      %s\n", c.usage(), c.summary)
	}
	table := heading("GAME", "SEATS", "MODES", "MAPS")
	for _, game := range games {
		g := describe(game)
		data.Games = append(data.Games, g)
		table.add(g.Name, g.Seats, strings.Join(g.Modes, ", "), strings.Join(g.Maps, ", "))
	}
	fmt.Fprintf(&text, "\n%s\nBots are %s, %s or %s.\n", table.or(""), sim.Easy, sim.Normal, sim.Insane)

	data.Key, data.Account = r.caller.Key, r.caller.Account.Name
	fmt.Fprintf(&text, "Your key: %s\nYour account: %s\n", cmp.Or(data.Key, "none, so you play as a guest"), cmp.Or(data.Account, "none"))
	return answer{text.String(), data}, nil
}
