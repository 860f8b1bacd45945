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
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	if p := m.player; p != nil {
		p.inputs.add(input)
		p.idleTicks = 0
	}
}

// Interject is Input for the server's own code. It leaves the numbering of the
// client's inputs as it is.
func (m *Member) Interject(input sim.Input) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	if p := m.player; p != nil {
		input.Seq = p.inputs.lastSeq
		p.inputs.queue(input)
		p.idleTicks = 0
	}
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

// release lets go of every key, so that a new round does not start on the last
// one's course.
func (q *inputQueue) release() {
	q.length = 0
	q.held = sim.Input{Seq: q.lastSeq}
}
