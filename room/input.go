package room

import "github.com/hovershell/hovershell/sim"

// maxQueuedMoves bounds how far a player's keys can run ahead of the game.
// Past it, the newest move replaces the one before.
const maxQueuedMoves = 3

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
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.player != nil {
		input.Lag = m.takeLag()
		m.inputs.add(input)
	}
}

// Interject is Input for the server's own code. It leaves the numbering of the
// client's inputs as it is.
func (m *Member) Interject(input sim.Input) {
	m.active.Store(true)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.player != nil {
		input.Seq, input.Lag = m.inputs.lastSeq, 0
		m.inputs.queue(input)
	}
}

// nextInput returns the input for one tick, and what to acknowledge.
func (m *Member) nextInput() (input sim.Input, ack, ackTicks uint32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	input = m.inputs.next()
	return input, m.inputs.held.Seq, m.inputs.heldTicks
}

// releaseKeys keeps a new round from starting on the last one's course.
func (m *Member) releaseKeys() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.inputs.length, m.inputs.held = 0, sim.Input{Seq: m.inputs.lastSeq}
}

type queuedInput struct {
	sim.Input
	tapped sim.Buttons // down in an input that was merged into this one
}

type inputQueue struct {
	waiting [maxQueuedMoves]queuedInput
	length  int
	lastSeq uint32

	held      sim.Input
	heldTicks uint32
}

func (q *inputQueue) add(input sim.Input) {
	if input.Seq == 0 {
		input.Seq = q.lastSeq + 1
	}
	if input.Seq <= q.lastSeq {
		return
	}
	q.lastSeq = input.Seq
	q.queue(input)
}

func (q *inputQueue) queue(input sim.Input) {
	if q.needsOwnTick(input.Move) {
		q.waiting[q.length] = queuedInput{Input: input}
		q.length++
		return
	}
	last := &q.waiting[q.length-1]
	if input.Aim == (sim.Direction{}) {
		input.Aim = last.Aim
	}
	*last = queuedInput{Input: input, tapped: last.tapped | last.Buttons}
}

// needsOwnTick reports whether merging a move would lose one that is waiting.
func (q *inputQueue) needsOwnTick(move sim.Direction) bool {
	if q.length == 0 {
		return true
	}
	last := q.waiting[q.length-1].Move
	onlyAims := q.length == 1 && last == q.held.Move
	return q.length < maxQueuedMoves && last != move && !onlyAims
}

// next returns the input for one tick.
func (q *inputQueue) next() sim.Input {
	if q.length == 0 {
		q.heldTicks++
		return q.held
	}
	first := q.waiting[0]
	copy(q.waiting[:], q.waiting[1:])
	q.length--
	q.held, q.heldTicks = first.Input, 1
	first.Buttons |= first.tapped
	return first.Input
}
