package request

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

var (
	// Board returns a board of either kind.
	Board = define(Row{
		Name: "daily", On: SSH | Chat, Args: list("[GAME]"), Options: list("mode day"), Switches: list("bots"), Summary: "the day's best runs",
		Cost: Report, command: showBoard(stats.Daily),
	}, runBoard)
	recordsRow = &Row{
		Name: "records", On: SSH | Chat, Args: list("[GAME]"), Options: list("mode map"), Switches: list("bots"), Summary: "a map's best runs, with medals",
		Cost: Report, command: showBoard(stats.Lasting),
	}
	// Bests returns the personal bests of the player with a name.
	Bests = define(Row{
		Name: "bests", On: SSH | Chat, Args: list("[NAME]"), Summary: "a player's best runs, or your own", Cost: Report, command: showBests,
	}, personalBests)
	// ChooseGhost says whose run the visit races.
	ChooseGhost = define(Row{
		Name: "ghost", On: Chat, Args: list("best|own|off|NAME"), Summary: "choose whose run you race", Cost: limits.Requests.Cost(1), command: typeGhost,
	}, does(chooseGhost))
)

func runBoard(c *Call, query stats.BoardQuery) (stats.Board, error) {
	return c.arcade.Reports.Board(c.ctx, query)
}

func personalBests(c *Call, name string) ([]store.PersonalBest, error) {
	return c.arcade.Reports.PersonalBests(c.ctx, name)
}

func showBoard(kind stats.BoardKind) func(*Call) (answer, error) {
	return func(c *Call) (answer, error) { return c.showBoard(kind) }
}

func (c *Call) showBoard(kind stats.BoardKind) (answer, error) {
	day, err := stats.ParseDay(strings.ToLower(c.options["day"]))
	if err != nil {
		return answer{}, err
	}
	board, err := runBoard(c, stats.BoardQuery{
		Game: strings.ToLower(c.arg(0)), Mode: strings.ToLower(c.options["mode"]), Kind: kind,
		Day: day, Map: strings.ToLower(c.options["map"]), Bots: c.has("bots"), Player: c.caller.Account.Name,
	})
	if err != nil {
		return answer{}, err
	}
	title := board.Title()
	if board.Bots {
		title += ", bots"
	}
	for _, each := range board.Medals {
		title += fmt.Sprintf(", %s %s", each.Medal, each.Label())
	}
	score := map[bool]string{false: "POINTS", true: "TIME"}[board.Timed]
	table, play := heading("#", "NAME", score, "REACHED", "PLAYERS"), "To play today's: "
	if board.Day == "" {
		table, play = heading("#", "NAME", score, "MEDAL", "SET (UTC)"), "To play it: "
	}
	for _, run := range board.Rows() {
		if board.Day == "" {
			table.add(run.Rank, run.Name, run.Label(), cmp.Or(run.Medal, "-"), run.Ended.UTC().Format("2006-01-02"))
		} else {
			table.add(run.Rank, run.Name, run.Label(), cmp.Or(strings.TrimSpace(run.Medal+" "+run.Detail), "-"), run.Company)
		}
	}
	command, _ := c.arcade.Address.Run(c.caller.Arrival, board.Options(), "")
	return answer{title + "\n" + table.or("Nobody is on this board.") + play + command + "\n", board}, nil
}

func showBests(c *Call) (answer, error) {
	name := cmp.Or(c.arg(0), c.caller.Account.Name)
	if name == "" {
		return answer{}, refusal.New("guest", "You have no account, so you have no personal bests. For someone else's, add their name.")
	}
	bests, err := personalBests(c, name)
	if refusal.Code(err) == "not_found" {
		return answer{}, refusal.New("not_found", "There is no player named %.32q.", name)
	}
	table := heading("GAME", "MODE", "MAP", "BEST", "MEDAL", "SET (UTC)")
	for _, b := range bests {
		table.add(b.Game, b.Mode, cmp.Or(b.Map, "-"), b.Label(), cmp.Or(b.Medal, "-"), b.Ended.UTC().Format("2006-01-02"))
	}
	return answer{table.or("No runs yet."), bests}, err
}

func chooseGhost(c *Call, choice string) error {
	if info, _ := c.visit.Room(); !info.Mode.HasBoard() {
		return refusal.New("bad_command", "Only a mode with a board has ghosts, and %s has none.", cmp.Or(info.Mode.Name, "the lobby"))
	}
	c.visit.ChooseGhost(choice)
	return nil
}

func typeGhost(c *Call) (answer, error) {
	if strings.EqualFold(c.arg(0), arcade.NoGhost) {
		return answer{text: "You play without a ghost."}, chooseGhost(c, c.arg(0))
	}
	return answer{text: "You race that ghost from now on."}, chooseGhost(c, c.arg(0))
}
