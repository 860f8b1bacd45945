package engine

import (
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/intake"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// A Member is one connection, in a room or in none. It is a [room.Link].
type Member struct {
	engine *Engine
	client room.Client

	mu         sync.Mutex
	inputs     intake.Queue
	inputEpoch uint32
	frameTick  uint32
	// detached members send their client nothing.
	detached bool
	// These change under the engine's lock as well, so either is enough to read them.
	who    persona
	room   *Room
	player *player // nil unless seated
	closed bool
	// tickRate is that of the room's game.
	tickRate int

	// These change under both the engine's lock and that of the member's room.
	ticket ticket
	origin spec.Origin
	side   sim.Team // that they asked for on joining
}

func (m *Member) visitor() visitor { return visitorOf(m.who.id, m.origin.Address, m.who.via) }

// Room is [room.Link.Room].
func (m *Member) Room() (info room.Info, ok bool) {
	err := m.inRoom(func(r *Room, _ *player) error {
		info = r.info()
		return nil
	})
	return info, err == nil
}

// A Place is where a member is.
type Place struct {
	Room       string
	Seat       sim.Seat
	InputEpoch uint32
}

// Place is zero in the lobby.
func (m *Member) Place() (place Place) {
	_ = m.inRoom(func(r *Room, p *player) error {
		m.mu.Lock()
		defer m.mu.Unlock()
		place = Place{Room: r.Name, InputEpoch: m.inputEpoch}
		if p != nil {
			place.Seat = p.seat
		}
		return nil
	})
	return place
}

// RepeatEntered tells a client that missed it where the member is.
func (m *Member) RepeatEntered() {
	_ = m.inRoom(func(r *Room, _ *player) error {
		r.announce(m, "")
		return nil
	})
}

// inRoom calls do under the lock of the member's room, with their player if they
// have a seat. In the lobby it returns [room.ErrNotInRoom].
func (m *Member) inRoom(do func(*Room, *player) error) error {
	for r, _ := m.place(); r != nil; {
		r.mu.Lock()
		now, p := m.place()
		if now == r {
			defer r.mu.Unlock()
			return do(r, p)
		}
		r.mu.Unlock()
		r = now
	}
	return room.ErrNotInRoom
}

func (m *Member) place() (*Room, *player) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.room, m.player
}

// moveTo sets the member's place, under the lock of the room that they enter or
// leave. They lose the picture of the last place, and number their inputs anew.
func (m *Member) moveTo(r *Room, p *player) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.room, m.player, m.inputs, m.frameTick = r, p, intake.Queue{}, 0
	m.inputEpoch = m.engine.inputEpochs.Add(1)
	if r == nil {
		m.client.Moved("", 0)
		return
	}
	m.tickRate = r.game.TickRate
	m.client.Moved(r.Name, m.inputEpoch)
}

// show needs the lock of the member's room.
func (m *Member) show(frame *room.Frame, seat sim.Seat) {
	m.mu.Lock()
	m.frameTick = frame.Tick
	m.mu.Unlock()
	m.client.Show(frame, seat)
}

// Silence is [room.Link.Silence].
func (m *Member) Silence(until time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.who.silentUntil.Store(until.Unix())
}
