package wsbridge

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/wsbridge/internal/link"
)

// A session speaks the protocol on one connection. One goroutine reads and
// answers requests, and another follows the visit. They take turns to be the
// connection's one writer. Its exported methods are those of [request.Conn].
type session struct {
	*Bridge
	conn    *link.Conn
	arrival accounts.Arrival
	// stranger pays until there is a visit.
	stranger limits.Payer

	// These belong to the reader.
	greeting  *time.Timer
	place     place
	arrived   *arcade.Visit
	says      sayOrder
	followers sync.WaitGroup
	serving   struct {
		id      uint32
		arrived time.Time
	}

	// turn is held to write, and guards the rest. Only the reader sets visit and
	// heard, so it may look at them without. It is a channel because a fake clock
	// stands still while anything waits for a mutex.
	turn        chan struct{}
	visit       *arcade.Visit
	heard       bool  // a packet has set the encoding
	greeted     bool  // there was a try at signing in
	barred      error // why a private server would not have it
	finished    bool
	encoding    protocol.Encoding
	events      []room.Event
	awaited     []*awaited
	saidSeq     uint32
	knownToken  string // the one that the client has
	wantsStatus bool
	wantsDeltas bool
	wantsBoards bool
	view        view
	ping        ping
	heartbeat   *time.Timer
}

func (b *Bridge) newSession(conn *link.Conn, arrival accounts.Arrival, held place) *session {
	s := &session{
		Bridge: b, conn: conn, arrival: arrival, place: held,
		stranger: b.arcade.Addresses.Guest(arrival.Addr, new(limits.Usage)), turn: make(chan struct{}, 1),
	}
	conn.Payer = s.Payer
	return s
}

func (s *session) Visit() *arcade.Visit { return s.visit }

func (s *session) WantStatus() { s.wantsStatus = true }

func (s *session) Payer() limits.Payer {
	if s.visit == nil {
		return s.stranger
	}
	return s.visit.Payer()
}

// serve begins with a first message, if one has been read already.
func (s *session) serve(first []byte) {
	s.greeting = time.AfterFunc(link.Greeting, func() { s.write(s.giveUpWaiting) })
	defer s.greeting.Stop()
	s.write(func() { s.heartbeat = time.AfterFunc(link.Heartbeat, s.beat) })
	defer s.heartbeat.Stop()
	defer context.AfterFunc(s.running, func() {
		s.write(func() {
			s.flush() // the hub's own farewell, if it has one
			s.bye("shutdown", shutdownNotice)
		})
	})()
	defer s.end()
	if first != nil {
		s.receive(first)
	}
	for {
		data, err := s.conn.Read()
		switch {
		case err == nil:
			s.receive(data)
		case errors.Is(err, link.ErrTooLarge):
			s.refuse(0, refusal.New("bad_message", "%v", err))
		case errors.Is(err, link.ErrTooFast):
			s.refuse(0, refusal.New("rate_limited", "%v", err))
		default:
			return
		}
	}
}

// end keeps the seat: only Leave says that a player meant to go.
func (s *session) end() {
	s.conn.Close()
	s.write(func() { s.finished = true })
	if s.visit != nil {
		s.visit.Drop()
		s.visit.Nudge()
	}
	s.followers.Wait()
}

func (s *session) giveUpWaiting() {
	if s.visit != nil {
		return
	}
	if s.barred != nil { // or the page would take the end for a lost connection
		s.bye("private", s.barred.Error())
	}
	if !s.greeted {
		s.sendError(0, refusal.New("timeout", "No Join or Hello came within %.0f s.", link.Greeting.Seconds()))
	}
	s.finish()
}

func (s *session) decode(data []byte) (protocol.Packet, error) {
	packet, err := s.table.Decode(data)
	if !s.heard {
		s.write(func() { s.encoding, s.heard = packet.Encoding, err == nil })
	}
	return packet, err
}

func (s *session) receive(data []byte) {
	defer s.survive()
	packet, err := s.decode(data)
	if err != nil {
		s.refuse(protocol.PeekRequestID(data), refusal.New("bad_message", "%v", err))
		return
	}
	if err := s.countFor(packet.Message); err != nil {
		s.refuse(protocol.RequestID(packet.Message), err)
		return
	}
	handler, own := s.handlers[packet.Action.Index]
	input, isInput := packet.Message.(*protocol.Input)
	switch {
	case s.visit != nil && own:
		s.serveOwn(handler, packet.Message)
	case s.visit != nil && isInput:
		s.visit.Saw(input.Tick)
		if input.Automatic {
			s.visit.Restate(convert.Input(input))
		} else {
			s.visit.Input(convert.Input(input))
		}
	default:
		arrived, refused := time.Now(), false
		s.write(func() { refused = s.serveRequest(packet, arrived) })
		if refused {
			s.Payer().Wait(limits.Refused, 1)
		}
	}
}

// write runs a function as the connection's writer, unless the last word has
// been said.
func (s *session) write(do func()) (open bool) {
	defer s.survive()
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	if !s.finished {
		do()
	}
	return !s.finished
}

// survive, when deferred, makes a panic end this connection alone.
func (s *session) survive() {
	if cause := recover(); cause != nil {
		s.logPanic(cause)
		s.write(s.fault)
	}
}

// refuse is for the reader, which it slows, so that asking in vain is not free.
func (s *session) refuse(id uint32, err error) {
	s.write(func() { s.sendError(id, err) })
	s.Payer().Wait(limits.Refused, 1)
}

// follow passes on a visit's events and frames for as long as it is the session's.
func (s *session) follow(visit *arcade.Visit) {
	current := true
	step := func() {
		if current = s.visit == visit; current {
			s.flush()
		}
	}
	for s.write(step) && current {
		<-visit.Wake()
	}
}
