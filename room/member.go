package room

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

// A Person is who is behind a connection.
type Person struct {
	// ID is positive for an account and negative for a guest.
	ID   int64
	Name string
	// Bot marks a program. Built-in bots have ID zero.
	Bot bool
	// Via names the front end: "ssh" or "web".
	Via string
}

// Guest reports whether the person has no account.
func (p Person) Guest() bool { return p.ID < 0 }

// Label returns the name as it is written in a sentence, where bots are marked.
func (p Person) Label() string {
	if p.Bot {
		return p.Name + " [bot]"
	}
	return p.Name
}

// A Member is one connection's place in the hub: in the lobby, in a seat or
// among a room's spectators. Its methods never block, and any goroutine may
// call them.
type Member struct {
	hub  *Hub
	wake chan struct{}

	// The rest is guarded by the hub's lock.
	person    Person
	room      *room
	player    *player // nil unless seated
	frame     *Frame
	frameSeat sim.Seat
	events    []Event
	ignored   map[int64]bool
	latency   time.Duration
	closed    bool
}

// Enter puts a person in the lobby. The caller must Close or Drop the member.
func (h *Hub) Enter(person Person) *Member {
	m := &Member{hub: h, wake: make(chan struct{}, 1), person: person}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.members[m] = struct{}{}
	m.replay(h.history)
	if h.farewell != "" {
		m.dismiss("shutdown", h.farewell)
	}
	return m
}

// Person returns who the member is now.
func (m *Member) Person() Person {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	return m.person
}

// Become signs the member in as someone else, in the lobby.
func (m *Member) Become(person Person) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	m.toLobby("", "")
	m.person = person
}

// Room describes where the member is. It reports false in the lobby.
func (m *Member) Room() (Info, bool) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	if m.room == nil {
		return Info{}, false
	}
	return m.room.info(), true
}

// Wake receives when there may be something new to Poll.
func (m *Member) Wake() <-chan struct{} { return m.wake }

// Nudge makes Wake receive, so that a connection's one writer can wait on that
// channel alone.
func (m *Member) Nudge() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// Poll appends the waiting events to events, and returns the newest frame with
// the member's seat in it. The frame may be the same as last time. It is nil in
// the lobby, and between an [Entered] event and that room's next tick. Each call
// may be followed by one [Frame.Release].
func (m *Member) Poll(events []Event) ([]Event, *Frame, sim.Seat) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	events = append(events, m.events...)
	clear(m.events)
	m.events = m.events[:0]
	if m.frame != nil {
		m.frame.Retain()
	}
	return events, m.frame, m.frameSeat
}

// SetLatency records the connection's round trip, for the scores.
func (m *Member) SetLatency(roundTrip time.Duration) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	m.latency = roundTrip
}

// Latency returns what SetLatency recorded.
func (m *Member) Latency() time.Duration {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	return m.latency
}

// Leave gives up the member's seat, and goes to the lobby.
func (m *Member) Leave() {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	m.toLobby("", "")
}

// Close ends the visit of someone who meant to go. After the first Close, Drop
// or Dismiss, the others do nothing.
func (m *Member) Close() { m.Dismiss("", "") }

// Dismiss is Close with a reason, which the front end gets in a [Closed] event.
func (m *Member) Dismiss(code, reason string) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	m.dismiss(code, reason)
}

// Drop ends the visit of someone whose connection was lost. An account's seat
// is kept for 30 seconds.
func (m *Member) Drop() {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	if p := m.player; p != nil && !m.person.Guest() {
		p.detach()
		p.room.notify("%s lost the connection", p.Label())
	}
	m.dismiss("", "")
}

func (m *Member) dismiss(code, reason string) {
	if m.closed {
		return
	}
	m.exitRoom()
	m.push(Event{Kind: Closed, Code: code, Text: reason})
	m.closed = true
	delete(m.hub.members, m)
}

func (m *Member) toLobby(code, reason string) {
	if m.room == nil {
		return
	}
	m.exitRoom()
	m.push(Event{Kind: Left, Code: code, Text: reason})
	m.replay(m.hub.history)
}

// exitRoom takes the member out of its room, if any, without telling it.
func (m *Member) exitRoom() {
	switch r, p := m.room, m.player; {
	case p != nil:
		p.detach()
		r.release(p)
	case r != nil:
		r.removeWatcher(m)
	}
}

// moveTo sets the member's place and forgets the picture of the last one.
func (m *Member) moveTo(r *room, p *player) {
	m.room, m.player, m.frame, m.frameSeat = r, p, nil, sim.Nobody
}
