package request

import (
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// A Screen says where a terminal's session begins. The zero value is the title menu.
type Screen struct {
	// User is the SSH user name, which is proposed as a newcomer's name.
	User string
	// Join is the room that the visit joins first.
	Join *room.Request
	// Say is a chat command that the visit runs first.
	Say string
	// Admin opens the admin screen.
	Admin bool
	// Tournament opens the page of one that the visit enters, or with Watch only follows.
	Tournament string
	Watch      bool
	// Replay is the ID of one that the visit watches, from At.
	Replay string
	At     time.Duration
}

var (
	screenCost = limits.Reports.Cost(2)

	menu = &Row{
		Name: "menu", On: SSH, Summary: "the menu, which is also what no command gives",
		Cost: screenCost, Also: "the command that is a game's name", screen: openMenu,
	}
	screenRows = []*Row{
		menu,
		{Name: "practice", On: SSH, Summary: "learn to play, in about two minutes", Cost: screenCost, screen: openPractice},
		{Name: "join", On: SSH, Args: list("ROOM"), Summary: "enter a room, whatever it plays", Cost: screenCost, screen: openJoin},
		{Name: "watch", On: SSH, Args: list("[ROOM]"), Summary: "watch a room, or the busiest public one", Cost: screenCost, screen: openWatch},
	}
)

func gameRow(game sim.Game) *Row {
	return &Row{
		Name: game.Name, On: SSH, Args: list("[ROOM]"), Options: list("side ghost"), Switches: list("if-new"), flags: options.Flags(game), Summary: game.Summary,
		Cost: screenCost, screen: openGame,
	}
}

// NeedsScreen reports whether the call is for [Call.Screen], and not [Call.Run].
func (c *Call) NeedsScreen() bool { return c.row.screen != nil }

// Screen returns where the terminal should start, with a room's options checked.
func (c *Call) Screen() (Screen, error) {
	start, err := c.row.screen(c)
	start.User = c.user
	if err != nil || start.Join == nil {
		return start, err
	}
	if err := c.arcade.Hub.Check(*start.Join); err != nil {
		return start, misuse("%v", err)
	}
	return start, nil
}

func openMenu(*Call) (Screen, error) { return Screen{}, nil }

func openPractice(c *Call) (Screen, error) {
	for _, game := range c.arcade.Hub.Games() {
		if i := slices.IndexFunc(game.Modes, func(m sim.Mode) bool { return m.Tutorial }); i >= 0 {
			return Screen{Join: &room.Request{Options: spec.Options{Game: game.Name, Mode: game.Modes[i].Name}}}, nil
		}
	}
	return Screen{}, misuse("No game on this server has a practice.")
}

func openWatch(c *Call) (Screen, error) {
	return Screen{Join: &room.Request{Room: c.arg(0), Watch: true}}, nil
}

func openJoin(c *Call) (Screen, error) {
	return Screen{Join: &room.Request{Room: c.arg(0), Queue: true}}, nil
}

func openGame(c *Call) (Screen, error) {
	request, err := c.roomRequest(c.row.Name)
	request.Queue, request.IfNew = true, c.has("if-new")
	request.Ghost = c.options["ghost"]
	return Screen{Join: &request}, err
}

// roomRequest reads a room's name from the first word, and its options. The game may be left open.
func (c *Call) roomRequest(game string) (request room.Request, err error) {
	games := c.arcade.Hub.Games()
	var settings []options.Setting
	for _, flag := range options.Flags(games...) {
		if c.has(flag.Name) {
			settings = append(settings, options.Setting{Name: flag.Name, Value: c.options[flag.Name]})
		}
	}
	request.Room = c.arg(0)
	if request.Options, err = options.Ask(spec.Options{Game: strings.ToLower(game)}, settings, games); err != nil {
		return request, misuse("%v", err)
	}
	if request.Side, err = spec.ParseSide(c.options["side"]); err != nil {
		return request, misuse("--side: %v.", err)
	}
	return request, nil
}
