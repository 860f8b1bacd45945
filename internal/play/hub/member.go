package hub

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// A Member is one connection's place: in the lobby, in a seat or among a room's
// spectators. Any goroutine may call its methods. They never block, except that in a
// cluster Join, Order, Say, Answer and Ready wait for the room's node.
type Member struct {
	Commands
	hub     *Hub
	link    room.Link
	wake    chan struct{}
	latency atomic.Int64
	// active says that the person has done something since the room last looked.
	active atomic.Bool
	// seen is the tick that the next input answers.
	seen atomic.Uint32
	read atomic.Pointer[func() bool]
	// mayOwn is set once the member has been in a named room.
	mayOwn atomic.Bool
	spoke  atomic.Bool
	// received is set once a line that was not public has reached it.
	received atomic.Bool

	mu        sync.Mutex
	person    room.Person
	frame     *room.Frame
	seat      sim.Seat // in the frame
	events    []room.Event
	ignored   map[int64]bool
	quietTill time.Time
	closed    bool
	// played is set once it has been shown a round in which it plays. Practice and other solo modes do not count.
	played bool
	// metRound and metPlayers are as in the last frame that encounters were taken from.
	encounters []Encounter
	metRound   int64
	metPlayers int
}

// Enter puts a person in the lobby. The caller must Close or Drop the member.
func (h *Hub) Enter(person room.Person) *Member {
	m := &Member{hub: h, wake: make(chan struct{}, 1)}
	m.link = h.rooms.Connect((*client)(m), person)
	m.Commands = m.WithContext(context.Background())
	h.mu.Lock()
	h.add(m, person)
	h.mu.Unlock()
	h.lobby.enter(m)
	return m
}

// Person returns who the member is now.
func (m *Member) Person() room.Person {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.person
}

func (m *Member) setName(name string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.person.Name = name
}

// Become signs the member in as someone else, in the lobby. A guest's rooms, bars and lines stay theirs.
func (m *Member) Become(person room.Person) {
	h, former := m.hub, m.Person()
	m.link.Become(person)
	if former.Guest() && (m.mayOwn.Load() || (m.spoke.Load() || m.received.Load()) && person.ID != former.ID) {
		h.Replace(former.ID, person)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if person.ID == former.ID {
		for _, each := range h.members[person.ID] {
			each.setName(person.Name)
		}
	}
	wasOpen := h.remove(m)
	h.add(m, person)
	if !wasOpen {
		h.remove(m)
	}
}

// Close ends the visit of someone who meant to go. After the first Close, Drop
// or Dismiss, the others do nothing.
func (m *Member) Close() { m.Dismiss("", "") }

// Dismiss is Close with a reason, which the front end gets in a [room.Closed] event.
func (m *Member) Dismiss(code, reason string) { m.close(false, code, reason) }

// Drop ends the visit of someone whose connection was lost. An account's seat
// is kept for 30 seconds, and so is anyone's place in a queue.
func (m *Member) Drop() { m.close(true, "", "") }

func (m *Member) close(dropped bool, code, reason string) {
	h := m.hub
	m.link.Close(dropped)
	m.end(room.Event{Kind: room.Closed, Code: code, Text: reason})
	person := m.Person()
	h.mu.Lock()
	last := h.remove(m) && h.members[person.ID] == nil
	h.mu.Unlock()
	if last && person.Guest() && m.mayOwn.Load() {
		h.publish(room.HubEvent{Disowned: person.ID})
	}
}

// end queues the member's last event.
func (m *Member) end(last room.Event) {
	m.mu.Lock()
	m.push(last)
	m.closed = true
	m.mu.Unlock()
	m.hub.lobby.exit(m)
}

// Closed reports whether the visit has been ended, though its front end may not have heard.
func (m *Member) Closed() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.closed
}
