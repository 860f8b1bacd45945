package room

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

// playbackTicks is how far behind their arrival a client may play frames back,
// to move smoothly between them.
const playbackTicks = 2

// Saw says which frame the member was looking at when they made their next input.
// Without it, or with tick zero, the round trip stands for how late they see the match.
func (m *Member) Saw(tick uint32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.seen = tick
}

// takeLag gives the [sim.Input.Lag] of a seated member's input. A client is
// believed only as far as the measured round trip bears it out.
func (m *Member) takeLag() uint8 {
	tick := time.Second / time.Duration(m.tickRate)
	lag := int64((m.Latency() + tick/2) / tick)
	if m.seen != 0 && m.frame != nil {
		lag = min(lag+playbackTicks, int64(m.frame.Tick)-int64(m.seen))
	}
	m.seen = 0
	return uint8(max(0, min(lag, int64(sim.MaxLag/tick))))
}
