package request

import (
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
)

// The rows with no cost change one field of the hub, and pay only for their packet.
var connectionRows = []*Row{
	define(Row{Action: protocol.ActionHello, BeforeSignIn: true, Cost: limits.Requests.Cost(1)}, hello).Row,
	define(Row{Action: protocol.ActionJoin, BeforeSignIn: true, Cost: EnterRoom.Cost, SelfPaid: true}, does(join)).Row,
	define(Row{Action: protocol.ActionPong, BeforeSignIn: true, Untraced: true}, does(pong)).Row,
	define(Row{Action: protocol.ActionReady}, does(ready)).Row,
	define(Row{Action: protocol.ActionLeave}, leave).Row,
	define(Row{Action: protocol.ActionShowBoards, Cost: limits.Requests.Cost(2)}, does(showBoards)).Row,
	Pause.Row,
}

func hello(c *Call, m *protocol.Hello) (*protocol.Welcome, error) {
	if err := c.conn.SignIn(c.ctx, m.Name, m.Token, m.NewToken, m.Bot); err != nil {
		return nil, err
	}
	if m.Status {
		c.conn.WantStatus()
	}
	return c.conn.Welcome(), nil
}

// join checks where it leads before it signs in, so that a mistyped name makes no account.
// The row that it then passes the call to is the one that is paid for.
func join(c *Call, m *protocol.Join) error {
	switch {
	case m.Tournament != "":
		return joinTournament(c, m)
	case m.Replay != "":
		return joinReplay(c, m)
	}
	request, err := convert.Request(m, c.arcade.Hub.Games())
	if err == nil {
		err = c.arcade.Hub.Check(request)
	}
	if err != nil {
		return err
	}
	if m.Status {
		c.conn.WantStatus()
	}
	if err := c.signIn(m); err != nil {
		return err
	}
	return EnterRoom.do(c, request)
}

func joinTournament(c *Call, m *protocol.Join) error {
	if c.visit == nil && m.Token == "" && !c.arcade.Private {
		if err := c.pay(Report); err != nil {
			return err
		}
		if err := c.arcade.Tournaments.PayForStatus(c.ctx, c.payer, m.Tournament); err != nil {
			return err
		}
	}
	if err := c.signIn(m); err != nil {
		return err
	}
	c.conn.SendNewToken() // Joined may be long in coming
	if m.Watch {
		return FollowTournament.do(c, Following{m.Tournament, tournament.EveryMatch})
	}
	return EnterTournament.do(c, m.Tournament)
}

func joinReplay(c *Call, m *protocol.Join) error {
	at, err := playback.ParseMoment(m.At)
	if err != nil {
		return refusal.New("bad_option", "The link's start is wrong: %v.", err)
	}
	if err := c.signIn(m); err != nil {
		return err
	}
	c.conn.SendNewToken()
	return WatchReplay.do(c, Replay{m.Replay, at, m.Paused})
}

func (c *Call) signIn(m *protocol.Join) error {
	err := c.conn.SignIn(c.ctx, m.Name, m.Token, m.NewToken, m.Bot)
	if err == nil {
		c.from(c.conn.Visit())
	}
	return err
}

func pong(c *Call, m *protocol.Pong) error {
	c.conn.Pong(m)
	return nil
}

func showBoards(c *Call, _ *protocol.ShowBoards) error { return c.conn.ShowBoards() }

func ready(c *Call, m *protocol.Ready) error {
	c.visit.WithContext(c.ctx).Ready(!m.Cancel)
	return nil
}

// leave answers by itself where no room will.
func leave(c *Call, _ *protocol.Leave) (left *protocol.Left, err error) {
	if _, inRoom := c.visit.Room(); inRoom {
		c.expect(room.Left)
	} else {
		c.conn.StopReplay()
		left = new(protocol.Left)
	}
	c.visit.Leave()
	return left, nil
}
