package command

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/tui"
)

// A command has either screen or answer.
type command struct {
	name, summary string
	// args names the words that follow: [OPTIONAL], or TEXT... for all the rest.
	args              []string
	options, switches []string
	admin             bool
	// registers says that a new key is given an account first.
	registers bool
	cost      *limits.Request

	screen func(Call) (tui.Start, error)
	answer func(context.Context, request) (answer, error)
}

// A request is a call, with who made it and where.
type request struct {
	Call
	arcade *arcade.Arcade
	caller accounts.Caller
}

// An answer is the same facts for a person and for a script.
type answer struct {
	text string
	data any
}

func all(games []sim.Game) []command {
	list, asJSON := strings.Fields, []string{"json"}
	commands := []command{{name: "menu", summary: "the menu, which is also what no command gives", cost: limits.Screen, screen: openMenu}}
	for _, game := range games {
		commands = append(commands, command{
			name: game.Name, summary: game.Summary, args: list("[ROOM]"), options: slices.Concat(roomOptions, list("side")), cost: limits.Screen, screen: openGame,
		})
	}
	commands = append(commands,
		command{name: "join", summary: "enter a room, whatever it plays", args: list("ROOM"), cost: limits.Screen, screen: openJoin},
		command{name: "watch", summary: "watch a room, or the busiest public one", args: list("[ROOM]"), cost: limits.Screen, screen: openWatch},
		command{name: "top", summary: "the leaderboard", args: list("[GAME]"), switches: list("week bots json"), cost: limits.Report, answer: top},
		command{name: "daily", summary: "the day's best runs", args: list("[GAME]"), options: list("mode day"), switches: list("bots json"), cost: limits.Report, answer: daily},
		command{name: "stats", summary: "a player's record, or your own", args: list("[NAME]"), switches: asJSON, cost: limits.Report, answer: playerStats},
		command{name: "rooms", summary: "the public rooms", switches: asJSON, cost: limits.Report, answer: rooms},
		command{name: "results", summary: "the rounds of a room or tournament of yours", args: list("NAME"), switches: list("csv json"), cost: limits.Results, answer: results},
		command{name: "replay", summary: "watch a round again", args: list("ID"), options: list("at"), cost: limits.Screen, screen: openReplay},
		command{name: "replays", summary: "your own recent replays", switches: asJSON, cost: limits.Results, answer: replays},
		command{name: "link", summary: "add this key to the account that made the code", args: list("CODE"), switches: list("merge json"), cost: limits.Link, answer: link},
		command{name: "export", summary: "your own data, as JSON", switches: asJSON, cost: limits.Export, answer: export},
		command{name: "erase", summary: "delete your own account for good", args: list("YOUR-NAME"), switches: asJSON, cost: limits.DeleteAccount, answer: erase},
		command{name: "help", summary: "this list", switches: asJSON, cost: limits.Report, answer: help},
		command{name: "admin", summary: "the live admin screen", admin: true, cost: limits.Screen, screen: openAdmin},
	)
	commands = append(commands, tournamentCommands()...)
	for _, c := range []command{
		{name: "who", summary: "everyone who is connected", answer: who},
		{name: "kick", summary: "close a player's connections", args: list("NAME"), options: list("reason"), answer: act(kick)},
		{
			name: "ban", summary: "bar an account, an address or a range, by default for good", args: list("NAME|ADDRESS"),
			options: list("for reason"), switches: list("newcomers"), answer: act(ordered(moderation.Admin.Ban)),
		},
		{name: "unban", summary: "lift a ban", args: list("NAME|ADDRESS"), answer: act(unban)},
		{
			name: "mute", summary: "silence a player, an address or a range, by default for good", args: list("NAME|ADDRESS"),
			options: list("for reason"), switches: list("newcomers"), answer: act(ordered(moderation.Admin.Mute)),
		},
		{name: "unmute", summary: "lift a mute", args: list("NAME|ADDRESS"), answer: act(unmute)},
		{name: "rename", summary: "give an account another name", args: list("NAME NEW-NAME"), options: list("reason"), answer: act(rename)},
		{
			name: "list", summary: "make a standing room, which stays in the lobby", args: list("ROOM"),
			options: slices.Concat(list("game"), roomOptions), answer: act(listRoom),
		},
		{name: "unlist", summary: "take a standing room out of the lobby", args: list("ROOM"), answer: act(unlistRoom)},
		{name: "announce", summary: "show a line to everyone", args: list("TEXT..."), answer: act(announce)},
		{name: "delete", summary: "remove an account with its data", args: list("NAME"), answer: act(remove)},
	} {
		c.admin, c.switches, c.cost = true, append(c.switches, "json"), limits.Report
		commands = append(commands, c)
	}
	return commands
}

func visible(commands []command, admin bool) []command {
	return slices.DeleteFunc(slices.Clone(commands), func(c command) bool { return c.admin && !admin })
}

func (c *command) takesText() bool {
	return len(c.args) > 0 && strings.HasSuffix(c.args[len(c.args)-1], "...")
}

func (c *command) usage() string {
	words := append([]string{c.name}, c.args...)
	for _, option := range c.options {
		words = append(words, "[--"+option+" "+placeholders[option]+"]")
	}
	for _, option := range c.switches {
		words = append(words, "[--"+option+"]")
	}
	return strings.Join(words, " ")
}

// Cost returns the call's row in the table of limits.
func (call Call) Cost() *limits.Request { return call.command.cost }

// Registers reports whether the call needs its caller to have an account.
func (call Call) Registers() bool { return call.command.registers }

// Run answers a call that needs no screen.
func (call Call) Run(ctx context.Context, a *arcade.Arcade, caller accounts.Caller) (string, error) {
	answer, err := call.command.answer(ctx, request{Call: call, arcade: a, caller: caller})
	if err != nil || !call.has("json") {
		return answer.text, err
	}
	encoded, err := json.MarshalIndent(answer.data, "", "  ")
	return string(encoded) + "\n", err
}
