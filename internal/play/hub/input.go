package hub

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// Input queues what the member wants to do. A tick applies one change of Move,
// so that two quick turns are both made. Inputs with the same Move are merged,
// and a button that was down in any of them is down for that tick.
//
// An input whose Seq is not above the last is dropped. Seq zero means the next.
func (m *Member) Input(input sim.Input) {
	m.active.Store(true)
	m.link.Input(room.Input{Input: input, Seen: m.seen.Swap(0), Active: true})
}

// Restate is Input for what a client sends by itself, such as the same keys again
// in a new round. It does not count as being at the keyboard.
func (m *Member) Restate(input sim.Input) {
	m.link.Input(room.Input{Input: input, Seen: m.seen.Swap(0)})
}

// Interject is Input for the server's own code. It leaves the numbering of the
// client's inputs as it is.
func (m *Member) Interject(input sim.Input) {
	m.active.Store(true)
	m.link.Input(room.Input{Input: input, Active: true, Interjected: true})
}

// Saw says which frame the member was looking at when they made their next input.
// Without it, or with tick zero, the round trip stands for how late they see the match.
func (m *Member) Saw(tick uint32) { m.seen.Store(tick) }

// BeforeStep has the member's room call read just before each step in which they have
// a seat, so that a front end can leave input in its socket until it matters. Read
// reports whether it found any, and must not block. Nil ends the calls.
func (m *Member) BeforeStep(read func() bool) {
	if read == nil {
		m.read.Store(nil)
	} else {
		m.read.Store(&read)
	}
}

// SetLatency records the connection's round trip, for the scores.
func (m *Member) SetLatency(roundTrip time.Duration) { m.latency.Store(int64(roundTrip)) }

// Latency returns what SetLatency recorded.
func (m *Member) Latency() time.Duration { return time.Duration(m.latency.Load()) }
