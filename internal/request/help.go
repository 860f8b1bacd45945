package request

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/sim"
)

var helpRows = []*Row{
	{Name: "help", On: SSH, Summary: "this list", Cost: Report, command: help},
	{Name: "help", On: Chat, Args: list("[COMMAND]"), Summary: "this list, or one command's options", command: chatHelp},
}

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
	// Options are the game's own.
	Options []optionHelp `json:"options"`
}

type optionHelp struct {
	Name    string `json:"name"`
	Mode    string `json:"mode"`
	Values  string `json:"values"`
	Default string `json:"default"`
	Help    string `json:"help"`
}

func describe(game sim.Game) gameHelp {
	described := gameHelp{Name: game.Name, Maps: []string{}, Seats: game.Seats, Options: []optionHelp{}}
	for _, mode := range game.Modes {
		described.Modes = append(described.Modes, mode.Name)
	}
	for _, arena := range game.Maps {
		described.Maps = append(described.Maps, arena.Name)
	}
	for _, o := range options.Own(&game) {
		described.Options = append(described.Options, optionHelp{o.Name, o.Mode, o.Range(), o.Default, o.Help})
	}
	return described
}

func help(c *Call) (answer, error) {
	var (
		text strings.Builder
		data struct {
			Commands []commandHelp `json:"commands"`
			Games    []gameHelp    `json:"games"`
			Key      string        `json:"key"`
			Account  string        `json:"account"`
		}
	)
	games := c.arcade.Hub.Games()
	fmt.Fprintf(&text, "Usage: %s\n\n", c.arcade.Address.SSHCommand(c.caller.Arrival, "[COMMAND]"))
	for _, row := range visible(commands(games, SSH), c.isAdmin()) {
		data.Commands = append(data.Commands, commandHelp{row.Name, row.usage(), row.Summary, row.screen != nil, row.Who == Admin})
		fmt.Fprintf(&text, "  %s\n      %s\n", row.usage(), row.Summary)
	}
	table := heading("GAME", "SEATS", "MODES", "MAPS")
	var own strings.Builder
	for _, game := range games {
		g := describe(game)
		data.Games = append(data.Games, g)
		table.add(g.Name, g.Seats, strings.Join(g.Modes, ", "), strings.Join(g.Maps, ", "))
		for _, o := range options.Own(&game) {
			fmt.Fprintf(&own, "--%s: %s\n", o.Name, o.Usage())
		}
	}
	fmt.Fprintf(&text, "\n%s\nBots are %s, %s or %s.\n%s", table.or(""), sim.Easy, sim.Normal, sim.Insane, &own)

	data.Key, data.Account = c.caller.Key, c.caller.Account.Name
	fmt.Fprintf(&text, "Your key: %s\nYour account: %s\n", cmp.Or(data.Key, "none, so you play as a guest"), cmp.Or(data.Account, "none"))
	return answer{text.String(), data}, nil
}

// chatHelp lists the commands that the visit can use where it is, with one line for a group.
func chatHelp(c *Call) (answer, error) {
	rows := visible(commands(c.arcade.Hub.Games(), Chat), c.isAdmin())
	if c.arg(0) != "" {
		return describeCommand(rows, strings.TrimPrefix(c.arg(0), "/"))
	}
	_, inRoom := c.visit.Room()
	table := heading("COMMAND", "WHAT IT DOES")
	for _, row := range rows {
		group, verb, grouped := strings.Cut(row.Name, " ")
		switch {
		case row.InRoom && !inRoom || row != c.meantInChat(called(rows, row.Name)):
		case !grouped:
			table.add("/"+row.synopsis(), row.Summary)
		case verb == "list":
			table.add("/"+group, "list them; /help "+group+" has the rest")
		}
	}
	return answer{text: table.or("")}, nil
}

// describeCommand gives the whole usage of a command, or of each in a group.
func describeCommand(rows []*Row, name string) (answer, error) {
	var text strings.Builder
	for _, row := range rows {
		if row.isCalled(name) || strings.HasPrefix(row.Name, strings.ToLower(name)+" ") {
			fmt.Fprintf(&text, "/%s\n    %s\n", row.usage(), row.Summary)
		}
	}
	if text.Len() == 0 {
		return answer{}, misuse("There is no command /%.32s. /help lists them.", name)
	}
	return answer{text: text.String()}, nil
}
