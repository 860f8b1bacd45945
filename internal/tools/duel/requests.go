package duel

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gorilla/websocket"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/intake"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

// receive serves the part of the protocol that one round needs.
func (p *program) receive(m message) {
	p.heardAt, p.requestID = m.at, m.requestID
	switch {
	case m.closed && m.conn == p.conn && p.forfeit == "":
		p.hungUp = true
		p.fail("its connection closed at tick %d", p.bout.tick)
		if errors.Is(m.err, websocket.ErrReadLimit) {
			p.refused = fmt.Sprintf("A message has at most %d bytes.", limits.MaxMessage)
		}
	case m.closed:
	case m.err != nil:
		p.refuse(m.conn, "bad_message", "%v", m.err)
	case m.Action.FromServer:
		p.refuse(m.conn, "bad_message", "Only the server sends %s.", m.Action.Name)
	default:
		p.serve(m)
	}
	if p.requestID != 0 {
		p.reply(m.conn, protocol.ActionRequestDone, new(protocol.RequestDone))
	}
}

// reply answers the message that is being served.
func (p *program) reply(to *conn, action protocol.Action, body proto.Message) {
	protocol.SetRequestID(body, p.requestID)
	p.requestID = 0
	p.send(to, action, body)
}

func (p *program) serve(m message) {
	switch request := m.Message.(type) {
	case *protocol.Pong:
		return
	case *protocol.Hello:
		p.welcome(m.conn, request)
		return
	case *protocol.Join:
		p.join(m.conn, request)
		return
	}
	if m.conn != p.conn {
		p.refuse(m.conn, "not_joined", "Send Join before %s.", m.Action.Name)
		return
	}
	switch request := m.Message.(type) {
	case *protocol.Input:
		p.queue.Add(convert.Input(request))
		p.heardInput, p.stamps = true, p.stamps || request.Tick != 0
		p.owesInput = p.owesInput && request.Tick != p.bout.tick
	case *protocol.Answer:
		p.answer(request)
	case *protocol.Leave:
		p.fail("it left at tick %d", p.bout.tick)
	case *protocol.Ready, *protocol.Say: // there is nobody to wait for or to hear
	default:
		p.refuse(m.conn, "refused", "A duel does not serve %s.", m.Action.Name)
	}
}

func (p *program) refuse(to *conn, code, format string, args ...any) {
	p.refused = plaintext.Clean(fmt.Sprintf(format, args...))
	if p.output.Show != nil {
		p.output.Show("was sent the error: " + p.refused)
	}
	p.reply(to, protocol.ActionError, &protocol.Error{Code: code, Message: p.refused})
}

// signIn takes any token, and hands back only the bot's own, so that one that
// stores what it is given keeps its live account. An entrant keeps the name in the list.
func (p *program) signIn(c *conn, name, token string) bool {
	if p.listed {
		name = ""
	}
	if err := store.CheckName(name); name != "" && err != nil {
		p.refuse(c, "bad_name", "%v", err)
		return false
	}
	c.token = cmp.Or(token, c.token)
	if p.conn == nil && (name != "" || p.shown == "") {
		p.bout.setName(p.side, cmp.Or(name, fmt.Sprint("bot", p.index+1)))
	}
	return true
}

func (p *program) rules() *protocol.GameInfo {
	return convert.Game(*p.bout.game, p.bout.actions.Input.Component())
}

func (p *program) welcome(c *conn, hello *protocol.Hello) {
	if p.signIn(c, hello.Name, cmp.Or(hello.Token, hello.NewToken)) {
		p.reply(c, protocol.ActionWelcome, &protocol.Welcome{Name: p.shown, Token: c.token, Games: []*protocol.GameInfo{p.rules()}})
	}
}

// join ignores the room and its options, so that a bot needs no change for a duel.
func (p *program) join(c *conn, join *protocol.Join) {
	b := p.bout
	switch {
	case join.Game != "" && join.Game != b.game.Name:
		p.fail("it asked to play %.32q, and the duel is of %s", join.Game, b.game.Name)
	case p.conn != nil && p.conn != c:
		p.refuse(c, "room_full", "This bot has joined already, on another connection.")
	case p.signIn(c, join.Name, cmp.Or(join.Token, join.NewToken)):
		p.conn = c
		rules := p.rules()
		p.reply(c, protocol.ActionJoined, &protocol.Joined{
			Name: p.shown, Game: b.game.Name, Room: b.room.Name, Token: c.token, Seat: uint32(p.seat),
			Component: rules.Component, Info: convert.Room(b.info()), Rules: rules,
		})
	}
}

func (p *program) answer(given *protocol.Answer) {
	turn, answer := p.bout.round.Turn(p.seat), sim.Answer{Choice: int(given.Choice), Line: plaintext.Clean(given.Line)}
	code, why := intake.CheckAnswer(turn, answer)
	if turn.ID <= p.answered || turn.ID != given.Question {
		code, why = "not_asked", intake.NotAsked
	}
	if code != "" {
		p.refuse(p.conn, code, "%s", why)
		return
	}
	p.bout.round.Answer(p.seat, answer)
	p.answered = turn.ID
}
