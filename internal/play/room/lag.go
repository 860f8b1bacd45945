package room

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

// Saw says which frame the member was looking at when they made their next input.
// Without it, or with tick zero, the round trip stands for how late they see the match.
func (m *Member) Saw(tick uint32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.seen = tick
}

// takeLag gives the [sim.Input.Lag] of a seated member's input. A tick can only
// lower what the measured round trip gives, so a false one gains nothing.
func (m *Member) takeLag() uint8 {
	tick := time.Second / time.Duration(m.tickRate)
	lag := int64((m.Latency() + tick/2) / tick)
	if m.seen != 0 && m.frameTick != 0 {
		lag = min(lag, int64(m.frameTick)-int64(m.seen))
	}
	m.seen = 0
	return uint8(max(0, min(lag, int64(sim.MaxLag/tick))))
}
