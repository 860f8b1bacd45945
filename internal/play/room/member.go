package room

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/intake"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// A Member is one connection's place in the hub: in the lobby, in a seat or
// among a room's spectators. Any goroutine may call its methods. They never
// block, except that in a cluster Join, Order, Say, Answer and Ready wait for the room's node.
type Member struct {
	hub     *Hub
	wake    chan struct{}
	latency atomic.Int64
	// active says that the person has done something since the room last looked.
	active atomic.Bool
	read   atomic.Pointer[func() bool]
	// In a cluster, a member at an edge has a remote, and the one who stands for them in their room's hub a proxy.
	remote *remote
	proxy  *proxy

	mu        sync.Mutex
	inputs    intake.Queue
	seen      uint32 // the tick that the next input answers
	frame     *Frame
	frameSeat sim.Seat
	frameTick uint32
	events    []Event
	ignored   map[int64]bool
	quietTill time.Time
	// These change under the hub's lock as well, so either is enough to read them.
	who    persona
	room   *room
	player *player // nil unless seated
	closed bool
	// tickRate is that of the room's game.
	tickRate int

	// These change under both the hub's lock and that of the member's room.
	ticket ticket
	origin spec.Origin
	side   sim.Team // that they asked for on joining
}

func (m *Member) returner() returner { return returnerOf(m.who.id, m.origin.Address, m.who.via) }

// Person returns who the member is now.
func (m *Member) Person() Person {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.who.person()
}

// Room describes where the member is. It reports false in the lobby.
func (m *Member) Room() (info Info, ok bool) {
	if m.remote != nil {
		return m.mirroredRoom()
	}
	ok = m.inRoom(func(r *room, _ *player) { info = r.info() })
	return info, ok
}

// inRoom calls do under the lock of the member's room, with their player if they
// have a seat. It reports false in the lobby.
func (m *Member) inRoom(do func(*room, *player)) bool {
	for r, _ := m.place(); r != nil; {
		r.mu.Lock()
		now, p := m.place()
		if now == r {
			defer r.mu.Unlock()
			do(r, p)
			return true
		}
		r.mu.Unlock()
		r = now
	}
	return false
}

// toRoom is inRoom for what may be refused. In a cluster it makes the call instead.
func (m *Member) toRoom(c call, err *error, do func(*room, *player) error) (inRoom bool) {
	if e := m.hub.edge; e != nil {
		inRoom, *err = e.command(m, c)
		return inRoom
	}
	return m.inRoom(func(r *room, p *player) { *err = do(r, p) })
}

func (m *Member) place() (*room, *player) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.room, m.player
}

// moveTo sets the member's place, under the lock of the room that they enter or
// leave. They lose the picture of the last place, and number their inputs anew.
func (m *Member) moveTo(r *room, p *player) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.room, m.player, m.frame, m.frameSeat, m.inputs = r, p, nil, sim.Nobody, intake.Queue{}
	m.frameTick = 0
	if r != nil {
		m.tickRate = r.game.TickRate
	}
	if r != nil && m.proxy != nil {
		m.proxy.room, m.proxy.epoch, m.proxy.stint = r.Name, r.tenure.epoch, m.hub.host.stints.Add(1)
	}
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
	m.mu.Lock()
	defer m.mu.Unlock()
	events = append(events, m.events...)
	clear(m.events)
	m.events = m.events[:0]
	if m.frame != nil {
		m.frame.Retain()
	}
	return events, m.frame, m.frameSeat
}

func (m *Member) show(frame *Frame) {
	m.mu.Lock()
	watches := m.player == nil
	m.frameTick = frame.Tick
	if m.proxy != nil { // their edge has it from the room's tenure
		m.mu.Unlock()
		return
	}
	m.frame, m.frameSeat = frame, sim.Nobody
	if m.player != nil {
		m.frameSeat = m.player.seat
	}
	m.mu.Unlock()
	if !watches || !m.hub.sparesWatchers(frame) {
		m.Nudge()
	}
}

// SetLatency records the connection's round trip, for the scores.
func (m *Member) SetLatency(roundTrip time.Duration) { m.latency.Store(int64(roundTrip)) }

// Latency returns what SetLatency recorded.
func (m *Member) Latency() time.Duration { return time.Duration(m.latency.Load()) }
