package request

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
)

// ShareRun challenges a player to beat the caller's best run on a board.
var ShareRun = define(Row{
	Name: "share", Action: protocol.ActionShareRun, On: SSH | Chat, Who: Account, Args: list("[NAME]"), Options: list("game mode map"),
	Summary: "send your best run as a challenge, or get its link", Cost: limits.Reports.Cost(4), command: typeShare,
}, does(shareRun))

// ownRun returns a board on which the caller has a run with a ghost.
func (c *Call) ownRun(m *protocol.ShareRun) (stats.Board, error) {
	board, err := runBoard(c, stats.BoardQuery{Game: m.Game, Mode: m.Mode, Map: m.Map, Bots: c.caller.Account.Bot, Limit: 1, Player: c.caller.Account.Name})
	if err == nil && (board.Own == nil || !board.Own.Ghost) {
		err = refusal.New("not_found", "You have no run to send in %s. Play it first.", board.Title())
	}
	return board, err
}

func shareRun(c *Call, m *protocol.ShareRun) error {
	board, err := c.ownRun(m)
	if err != nil {
		return err
	}
	rival, _, err := c.arcade.People.FindShown(c.ctx, plaintext.Clean(m.Player))
	if err != nil {
		return err
	}
	if rival.Guest() {
		return refusal.New("guest", "%s is a guest. Send them the link instead.", rival.Name)
	}
	if rival.ID == c.caller.Account.ID {
		return refusal.New("bad_command", "To race your own run, choose your own ghost: /ghost own")
	}
	from := room.Person{ID: c.caller.Account.ID, Name: c.caller.Account.Name, Bot: c.caller.Account.Bot}
	on := c.arcade.Alone(board.Options())
	challenge := notices.Notice{
		Kind: notices.Run, To: notices.AudienceOf(rival.ID), From: from, Action: arcade.RaceAction(on, c.arcade.Reports.CurrentBoard(on), from.ID),
		Text: fmt.Sprintf("%s challenges you to beat %v in %s.", from.Name, board.Own.Score, stats.BoardName(on.Game, on.Mode, on.Map)),
	}
	return c.arcade.Inbox.Send(c.ctx, c.visit.Presence, c.payer, challenge)
}

// typeShare takes the board of the visit's room, unless it is told another.
func typeShare(c *Call) (answer, error) {
	m := &protocol.ShareRun{Game: strings.ToLower(c.options["game"]), Mode: strings.ToLower(c.options["mode"]), Map: strings.ToLower(c.options["map"]), Player: c.arg(0)}
	if c.visit != nil && m.Game+m.Mode == "" {
		if info, _ := c.visit.Room(); info.Mode.HasBoard() {
			m.Game, m.Mode, m.Map = info.Game.Name, info.Mode.Name, cmp.Or(m.Map, info.Map)
		}
	}
	if m.Player != "" && c.visit == nil {
		return answer{}, misuse("To send it by name, use its board or /share NAME in the chat. Without a name, this prints a link.")
	}
	if m.Player != "" {
		return done("Your challenge is sent."), shareRun(c, m)
	}
	board, err := c.ownRun(m)
	if err != nil {
		return answer{}, err
	}
	command, link := c.arcade.Address.Run(c.caller.Arrival, c.arcade.Alone(board.Options()), c.caller.Account.Name)
	text := "Your run in " + board.Title() + " is " + board.Own.String() + ". Either of these races its ghost:\n" + link + "\n" + command + "\n"
	return answer{text, map[string]string{"url": link, "command": command}}, nil
}
