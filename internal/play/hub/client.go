package hub

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// thinning is how many ticks there are to a spectator's frame, on a server past its limit.
const thinning = 3

// A client is a member as a [room.Client], which is not for front ends to call.
type client Member

// Send keeps the lobby in step with where the member is.
func (c *client) Send(event room.Event) {
	m := (*Member)(c)
	switch event.Kind {
	case room.Entered:
		if !event.Room.Listed || event.Room.Permanent {
			m.mayOwn.Store(true)
		}
		m.hub.lobby.exit(m)
		m.Send(event)
	case room.Left:
		m.Send(event)
		m.hub.lobby.enter(m)
	case room.Closed:
		m.end(event)
	default:
		m.Send(event)
	}
}

func (c *client) Show(frame *room.Frame, seat sim.Seat) {
	c.mu.Lock()
	c.frame, c.seat = frame, seat
	(*Member)(c).meetPlayers(frame)
	c.played = c.played || seat != sim.Nobody && frame.Room.Phase == room.Playing && !frame.Room.Mode.Solo() && !frame.Players[seat].Benched
	c.mu.Unlock()
	if seat != sim.Nobody || !c.hub.sparesWatchers(frame) {
		(*Member)(c).Nudge()
	}
}

func (c *client) Moved(string, uint32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.frame, c.seat = nil, sim.Nobody
}

func (c *client) Latency() time.Duration { return (*Member)(c).Latency() }

func (c *client) TakeActive() bool { return c.active.Swap(false) }

func (c *client) ReadInput() bool {
	read := c.read.Load()
	return read != nil && (*read)()
}

// sparesWatchers reports whether spectators sleep through a frame. They are still given
// it, since only the newest may be polled. A match that waits has no next frame to count on.
func (h *Hub) sparesWatchers(frame *room.Frame) bool {
	return frame.Tick%thinning != 0 && frame.StillSince == 0 && h.Late != nil && h.Late()
}
