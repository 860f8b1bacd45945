package room

import "github.com/hovershell/hovershell/sim"

// Input queues what the member wants to do. A tick applies one change of Move,
// so that two quick turns are both made. Inputs with the same Move are merged,
// and a button that was down in any of them is down for that tick.
//
// An input whose Seq is not above the last is dropped. Seq zero means the next.
func (m *Member) Input(input sim.Input) {
	m.active.Store(true)
	m.Restate(input)
}

// Restate is Input for what a client sends by itself, such as the same keys again
// in a new round. It does not count as being at the keyboard.
func (m *Member) Restate(input sim.Input) {
	if e := m.hub.edge; e != nil {
		e.input(m, input, false)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.player != nil {
		input.Lag = m.takeLag()
		m.inputs.Add(input)
	}
}

// Interject is Input for the server's own code. It leaves the numbering of the
// client's inputs as it is.
func (m *Member) Interject(input sim.Input) {
	m.active.Store(true)
	if e := m.hub.edge; e != nil {
		e.input(m, input, true)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.player != nil {
		input.Lag = 0
		m.inputs.Interject(input)
	}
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
