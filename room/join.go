package room

import (
	"cmp"
	"fmt"
	"strings"
)

// maxWatchers limits the spectators of one room.
const maxWatchers = 500

// Join moves the member to a room, and queues an [Entered] event. After a
// refusal, which is an [*Error], the member is where it was.
//
// A person has one seat. If the request fits the room where they have it, this
// member takes it over, with its score. Any other member who held it is closed.
func (m *Member) Join(request Request) error {
	h := m.hub
	wanted, err := h.resolve(request)
	if err != nil {
		return err
	}
	request.Room = strings.ToLower(request.Room)

	h.mu.Lock()
	defer h.mu.Unlock()
	if m.closed {
		return refuse("closed", "This connection has been closed.")
	}
	held := h.seated[m.person.ID]
	if held != nil && !request.Watch && held.room.isMeantBy(request, wanted) {
		m.takeOver(held)
		return nil
	}
	if h.drained != nil {
		return refuse("shutdown", "The server is shutting down. Try again in a minute.")
	}
	r, err := h.roomFor(request, wanted)
	if err != nil {
		return err
	}
	watch := request.Watch || r.full()
	switch {
	case watch && !request.Watch && !request.Queue:
		return refuse("room_full", "Room %s is full: it has %d seats. You can watch, and take the next one.", r.name, r.seats)
	case watch && len(r.watchers) >= maxWatchers:
		return refuse("too_many_watchers", "Room %s has its limit of %d spectators.", r.name, maxWatchers)
	}

	// The member may be the last one in the room that it is coming back to.
	r.expecting = true
	m.exitRoom()
	if held = h.seated[m.person.ID]; held != nil && !watch {
		held.displace()
		held.room.release(held)
	}
	r.expecting = false
	if watch {
		r.addWatcher(m, request.Queue)
	} else {
		r.seatMember(m)
	}
	r.seatQueue()
	m.replay(r.history)
	if !r.satisfies(request) {
		m.push(Event{Kind: Notice, Text: "This room was already open, and keeps its own options."})
	}
	return nil
}

// Held describes the room where the member's person has a seat through another
// connection, or had one until it dropped. Join with that room's game and name
// takes the seat.
func (m *Member) Held() (room Info, dropped, ok bool) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	p := m.hub.seated[m.person.ID]
	if p == nil || p.member == m {
		return Info{}, false, false
	}
	return p.room.info(), p.member == nil, true
}

func (r *room) isMeantBy(request Request, wanted options) bool {
	if request.Room != "" {
		return request.Room == r.name && accepts(request.Game, r.game.Name)
	}
	return r.game == wanted.game && r.satisfies(request)
}

func (m *Member) takeOver(p *player) {
	r := p.room
	if p.member != m {
		m.exitRoom()
		p.displace()
		r.notify("%s is back", p.Label())
		p.attach(m)
	}
	m.announceSeat()
	m.replay(r.history)
}

// displace closes the connection that holds a seat, and leaves the seat kept.
func (p *player) displace() {
	if old := p.member; old != nil {
		p.detach()
		old.dismiss("replaced", "You joined from another window or device, so this one was closed.")
	}
}

// roomFor finds or makes the room that a request is for.
func (h *Hub) roomFor(request Request, wanted options) (*room, error) {
	if request.Room == "" {
		if r := h.quickMatch(request, wanted); r != nil {
			return r, nil
		}
		return h.open(h.publicName(wanted.game.Name), true, wanted)
	}
	r := h.rooms[request.Room]
	switch {
	case r == nil && request.Watch:
		return nil, refuse("no_room", "There is no room %s now.", request.Room)
	case r == nil:
		return h.open(request.Room, false, wanted)
	case !request.Watch && !accepts(request.Game, r.game.Name):
		return nil, refuse("wrong_game", "Room %s is playing %s, not %s.", r.name, r.game.Name, request.Game)
	}
	return r, nil
}

// quickMatch returns the fullest public room that fits, if there is one.
func (h *Hub) quickMatch(request Request, wanted options) *room {
	var best *room
	for _, r := range h.rooms {
		fits := r.listed && r.satisfies(request) && (r.game == wanted.game || request.Watch && request.Game == "")
		hasSpace := request.Watch && len(r.watchers) < maxWatchers || !request.Watch && !r.full()
		// Play starts at once for anyone who did not ask to go without bots.
		makesWait := r.phase == Waiting && request.Bots != NoBots
		if fits && hasSpace && !makesWait && (best == nil || cmp.Or(r.people()-best.people(), cmp.Compare(best.name, r.name)) > 0) {
			best = r
		}
	}
	return best
}

func (h *Hub) publicName(game string) string {
	for number := 1; ; number++ {
		if name := fmt.Sprintf("%s-%d", game, number); h.rooms[name] == nil {
			return name
		}
	}
}
