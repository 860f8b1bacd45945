package engine

import (
	"runtime"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/ticks"
	"github.com/hovershell/hovershell/sim"
)

// Input is [room.Link.Input].
func (m *Member) Input(input room.Input) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.addInput(input)
}

// InputInEpoch is Input for one that may have been overtaken by a change of place, and is then dropped.
func (m *Member) InputInEpoch(epoch uint32, input room.Input) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if epoch == m.inputEpoch {
		m.addInput(input)
	}
}

func (m *Member) addInput(input room.Input) {
	switch {
	case m.player == nil:
	case input.Interjected:
		input.Lag = 0
		m.inputs.Interject(input.Input)
	default:
		input.Lag = m.lag(input.Seen)
		m.inputs.Add(input.Input)
	}
}

// lag gives the [sim.Input.Lag] of a seated member's input. The tick that they saw can only
// lower what the measured round trip gives, so a false one gains nothing.
func (m *Member) lag(seen uint32) uint8 {
	tick := time.Second / time.Duration(m.tickRate)
	lag := int64((m.client.Latency() + tick/2) / tick)
	if seen != 0 && m.frameTick != 0 {
		lag = min(lag, int64(m.frameTick)-int64(seen))
	}
	return uint8(max(0, min(lag, int64(sim.MaxLag/tick))))
}

// nextInput returns the input for one tick, and what to acknowledge.
func (m *Member) nextInput() (input sim.Input, ack, ackTicks uint32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	input = m.inputs.Next()
	ack, ackTicks = m.inputs.Ack()
	return input, ack, ackTicks
}

// releaseKeys keeps a new round from starting on the last one's course.
func (m *Member) releaseKeys() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.inputs.Release()
}

// readInputs has the players' connections read, and gives what they read time to become inputs.
func (r *Room) readInputs() {
	// A timer's goroutine goes to the head of the queue. Without this, ticks would be
	// on time while the frames that they make wait unsent, and no overload would show.
	runtime.Gosched()
	var clients sim.BySeat[room.Client]
	r.mu.Lock()
	for p := range r.everyone {
		clients[p.seat] = p.client()
	}
	r.mu.Unlock()
	found := false
	for _, client := range clients {
		found = client != nil && client.ReadInput() || found
	}
	if found {
		ticks.LetOthersRun()
	}
}
