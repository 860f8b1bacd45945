package room

import (
	"strings"

	"github.com/hovershell/hovershell/internal/spec"
	"github.com/hovershell/hovershell/sim"
)

// Join moves the member to a room, and queues an [Entered] event. After a
// refusal, which is an [*Error], the member is where it was.
//
// A person has one seat. If the request fits the room where they have it, this
// member takes it over, with its score. Any other member who held it is closed.
func (m *Member) Join(request Request) error {
	h := m.hub
	game, err := h.gameFor(request)
	if err != nil {
		return err
	}
	request.Room = strings.ToLower(request.Room)

	h.mu.Lock()
	defer h.mu.Unlock()
	if m.closed {
		return refuse("closed", "This connection has been closed.")
	}
	if held := m.who.player; held != nil && !request.Watch && held.room.isMeantBy(request, game) {
		m.takeOver(held)
		return nil
	}
	if h.draining.Load() {
		return refuse("shutdown", "The server is shutting down. Try again in a minute.")
	}
	r, err := h.roomFor(request, game)
	if err != nil {
		return err
	}
	watch, err := r.mustWatch(m, request)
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
	r.admit(m, request, watch)
	return nil
}

// mustWatch reports whether a member comes in as a spectator, or refuses them.
func (r *room) mustWatch(m *Member, request Request) (bool, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	watch := request.Watch || r.full(m)
	switch {
	case watch && !request.Watch && !request.Queue:
		return false, refuse("room_full", "Room %s is full: it has %s. You can watch, and take the next one.", r.Name, seatCount(r.Seats))
	case watch && len(r.watchers) >= maxWatchers:
		return false, refuse("too_many_watchers", "Room %s has its limit of %d spectators.", r.Name, maxWatchers)
	}
	return watch, nil
}

func (r *room) admit(m *Member, request Request, watch bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch seat := r.seatFor(m.who.id); {
	case watch && request.Queue:
		r.addToQueue(m, "The room is full. You are watching, and get the next free seat.")
	case watch:
		r.addWatcher(m, Event{})
	case seat == sim.Nobody:
		r.addToQueue(m, "This round has no seat for you. You are watching, and play in the next.")
	default:
		r.seatMember(m, seat)
	}
	r.history.replay(m)
	if request.Game = ""; !r.Satisfies(request.options()) {
		m.Send(Event{Kind: Notice, Text: "This room was already open, and keeps its own options."})
	}
}

// Held describes the room where the member's person has a seat through another
// connection, or had one until it dropped. Join with that room's game and name
// takes the seat.
func (m *Member) Held() (room Info, dropped, ok bool) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	p := m.who.player
	if p == nil || p.member == m {
		return Info{}, false, false
	}
	return p.room.describe(), p.member == nil, true
}

func (r *room) isMeantBy(request Request, game *sim.Game) bool {
	if request.Room != "" {
		return request.Room == r.Name && r.Satisfies(spec.Options{Game: request.Game})
	}
	return r.game == game && r.Satisfies(request.options())
}

func (m *Member) takeOver(p *player) {
	r, returning := p.room, p.member != m
	if returning {
		defer m.exit().settle()
		p.displace()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if returning {
		r.notify(p, "is back")
		p.attach(m)
	}
	r.announceSeat(p)
	r.history.replay(m)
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
