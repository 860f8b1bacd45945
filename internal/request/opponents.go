package request

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// These mark the notices that say that a call has gone out, and that an offer has gone out or been declined.
const (
	CalledCode  = "called"
	OfferedCode = "offered"
)

var waitRow = &Row{Name: "wait", On: SSH, Summary: "end when someone calls or challenges you", Cost: Report, command: waitForCall}

var callRow = &Row{Name: "call", On: Chat, Args: list("[GAME]"), Summary: "tell everyone that you want a game", Cost: limits.Requests.Cost(1), command: callOpponents}

func callOpponents(c *Call) (answer, error) {
	v := c.visit
	if err := c.maySend(notices.Call); err != nil {
		return answer{}, err
	}
	if v.Person().Bot {
		return answer{}, refusal.New("bad_command", "Not sent: only people can call for a game.")
	}
	info, err := c.placeToWait(strings.ToLower(c.arg(0)))
	if err == nil {
		err = c.arcade.Notices.Send(v.Presence, c.payer, notices.NewCall(v.Person(), info))
	}
	if err == nil {
		c.confirm(CalledCode, "Your call is out. Play on while you wait.")
	}
	return answer{}, err
}

func (c *Call) maySend(kind notices.Kind) error {
	return cmp.Or(moderation.MaySpeak(c.visit.Presence, "Not sent"), notices.Check(c.visit.Presence, c.payer, kind))
}

// confirm answers with a notice that has a code, and so is shown on any screen.
func (c *Call) confirm(code, text string) {
	c.expected = func(e room.Event) bool { return e.Kind == room.Notice && e.Code == code }
	c.visit.Send(room.Event{Kind: room.Notice, Code: code, Text: text})
}

// seat returns the room where the caller has a seat or is in line for one, on any connection.
func (c *Call) seat() (info room.Info, seated bool) {
	if held, _, holds := c.visit.Held(); holds {
		return held, true
	}
	info, inRoom := c.visit.Room()
	return info, inRoom && !c.visit.Onlooker.Load()
}

// placeToWait returns the caller's room. It takes them to a quick match if they have no seat, or name another game.
func (c *Call) placeToWait(game string) (room.Info, error) {
	info, seated := c.seat()
	if info.Game != nil {
		game = cmp.Or(game, info.Game.Name)
	}
	switch {
	case seated && info.Tournament != "":
		return info, refusal.New("bad_command", "Not sent: you have a match to play in %s.", info.Tournament)
	case seated && game == info.Game.Name:
		return info, nil
	case c.visit.InRatedRound():
		return info, refusal.New("bad_command", "Not sent: changing games would forfeit this rated round.")
	}
	if err := EnterRoom.do(c, room.Request{Options: spec.Options{Game: game}}); err != nil {
		return info, err
	}
	info, inRoom := c.visit.Room()
	if !inRoom {
		return info, room.ErrNotInRoom
	}
	return info, nil
}

// Waits reports whether the call is for [Call.Wait], since it may take hours.
func (c *Call) Waits() bool { return c.row == waitRow }

// Wait is [Call.Run] for as long as a context lasts. It calls listening once nothing can be missed.
func (c *Call) Wait(ctx context.Context, listening func()) (output string, err error) {
	c.ctx, c.listening = ctx, listening
	return c.print()
}

func waitForCall(c *Call) (answer, error) {
	n, err := c.arcade.AwaitCall(c.ctx, c.caller, c.listening)
	if err != nil {
		return answer{}, err
	}
	command := c.arcade.Address.SSHCommand(c.caller.Arrival, n.Action.Words()...)
	return answer{
		fmt.Sprintf("%s\nJoin them with: %s\n", n.Text, command),
		map[string]string{"event": string(n.Kind), "name": n.From.Name, "text": n.Text, "command": command},
	}, nil
}

// sayAloud also passes a line for the lobby on to those who are alone elsewhere.
func (c *Call) sayAloud(channel room.Channel, line string) error {
	v := c.visit
	_, inRoom := v.Room()
	err := v.WithContext(c.ctx).Say(channel, line)
	if err == nil && (channel == room.LobbyChat || channel == "" && !inRoom) {
		c.arcade.Notices.Spoke(v.Presence, c.payer, line)
	}
	return err
}
