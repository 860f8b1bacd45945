package engine

import (
	"cmp"
	"strings"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// Join is [room.Commands.Join].
func (m *Member) Join(request room.Request) error {
	e := m.engine
	game, err := e.GameFor(request)
	if err != nil {
		return err
	}
	request.Room = strings.ToLower(request.Room)

	e.mu.Lock()
	defer e.mu.Unlock()
	if m.closed {
		return room.ErrClosed
	}
	if held := m.seatMeantBy(request, game); held != nil {
		m.takeOver(held, request.Origin)
		return nil
	}
	if e.draining.Load() {
		return room.ErrShuttingDown
	}
	r, err := e.roomFor(m, request, game)
	if err != nil {
		return err
	}
	t, watch, err := r.placeFor(m, request)
	if err != nil {
		return err
	}

	// Rooms are settled last, since the member may be the only one in the room
	// that it is coming back to.
	defer r.settle()
	defer m.exit().settle()
	if held := m.who.player; held != nil && !watch {
		held.displace()
		held.room.release(held)
		defer held.room.settle()
	}
	r.admit(m, request, t, watch)
	return nil
}

// placeFor gives a member their ticket, and reports whether they come in as a
// spectator. Or it refuses them.
func (r *Room) placeFor(m *Member, request room.Request) (t ticket, watch bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t = r.ticketFor(m, request.Origin)
	watch = request.Watch || r.full(t) || !r.maySit(m.who)
	switch {
	case watch && !request.Watch && !request.Queue && r.Tournament == "" && r.maySit(m.who):
		err = refusal.New("room_full", "Room %s is full: it has %s. You can watch, and take the next one.", r.Name, spec.Count(r.Seats, "seat"))
	case watch && len(r.watchers) >= maxWatchers:
		err = refusal.New("too_many_watchers", "Room %s has its limit of %d spectators.", r.Name, maxWatchers)
	}
	return t, watch, err
}

func (r *Room) admit(m *Member, request room.Request, t ticket, watch bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m.ticket, m.origin, m.side = t, request.Origin, request.Side
	delete(r.tickets, m.visitor())
	if r.kept != nil && m.who.id > 0 { // they may be back from a ban
		r.kept.Replace(m.who.id, m.who.person().Someone())
	}
	switch seat := r.seatFor(m.who.id, m.side); {
	case watch:
		r.addWatcher(m, request.Queue && r.maySit(m.who))
		r.announce(m, "The room is full. You are watching, and get the next free seat.")
	case seat == sim.Nobody:
		r.addWatcher(m, true)
		r.announce(m, "This round has no seat for you. You are watching, and play in the next.")
	default:
		r.seatMember(m, seat)
	}
	r.greet(m)
	if r.Ladder && !m.who.bot {
		m.notice("This is the bot ladder. Only bots play here, and you are watching.")
	}
	request.Options.Game = ""
	if !request.IfNew && !r.Satisfies(request.Options) {
		m.notice("This room was already open, and keeps its own options.")
	}
}

// announce tells a member where they are. why is for someone in the queue.
func (r *Room) announce(m *Member, why string) {
	entered := room.Event{Kind: room.Entered, Room: new(r.info())}
	if m.player != nil {
		entered.Seat = m.player.seat
	} else if m.ticket.queued != 0 {
		entered.Code, entered.Text = "queued", cmp.Or(why, "You are watching, and get the next free seat.")
	}
	m.send(entered)
}

func (r *Room) greet(m *Member) {
	for _, line := range r.history {
		m.send(line)
	}
	if r.greeting != "" {
		m.notice(r.greeting)
	}
}

// Held is [room.Link.Held].
func (m *Member) Held() (info room.Info, dropped, ok bool) {
	m.engine.mu.Lock()
	defer m.engine.mu.Unlock()
	p := m.who.player
	if p == nil || p.member == m {
		return room.Info{}, false, false
	}
	return p.room.describe(), p.member == nil, true
}

// seatMeantBy returns the seat that the member's person already has where a request leads.
func (m *Member) seatMeantBy(request room.Request, game *sim.Game) *player {
	held, named := m.who.player, m.engine.rooms[request.Room]
	switch {
	case request.Watch || named != nil && !named.Satisfies(request.Required()):
		return nil
	case held == nil && named != nil:
		return named.returnGuest(m, request.Origin)
	case held != nil && (held.room == named || held.room.Game == game.Name && request.StaysIn(held.room.Options, held.room.mode)):
		return held
	}
	return nil
}

func (m *Member) takeOver(p *player, origin spec.Origin) {
	r, returning := p.room, p.member != m
	if returning {
		defer m.exit().settle()
		p.displace()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	m.ticket, m.origin = (ticket{arrived: p.arrived}), origin
	if returning {
		r.notify(p.persona, p.party(), "is back")
		p.attach(m)
	}
	r.announce(m, "")
	r.greet(m)
	r.hooks.Changed()
}

// displace closes the connection that holds a seat, and leaves the seat kept.
func (p *player) displace() {
	if old := p.member; old != nil {
		p.room.mu.Lock()
		p.detach()
		p.room.mu.Unlock()
		old.dismiss("replaced", "You joined from another window or device, so this one was closed.")
	}
}
