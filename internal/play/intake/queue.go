// Package intake turns what a player sends, at any rate, into what a round takes
// on one tick. It has no clock or lock.
package intake

import "github.com/hovershell/hovershell/sim"

// maxQueuedMoves bounds how far a player's keys can run ahead of the game.
// Past it, the newest move replaces the one before.
const maxQueuedMoves = 3

type queuedInput struct {
	sim.Input
	tapped sim.Buttons // down in an input that was merged into this one
}

// A Queue holds one player's inputs until their ticks. The zero value is empty.
type Queue struct {
	waiting [maxQueuedMoves]queuedInput
	length  int
	lastSeq uint32

	held      sim.Input
	heldTicks uint32
}

// Add drops an input whose Seq is not above the last. Seq zero means the next.
func (q *Queue) Add(input sim.Input) {
	if input.Seq == 0 {
		input.Seq = q.lastSeq + 1
	}
	if input.Seq <= q.lastSeq {
		return
	}
	q.lastSeq = input.Seq
	q.queue(input)
}

// Interject adds an input, and leaves the numbering as it is.
func (q *Queue) Interject(input sim.Input) {
	input.Seq = q.lastSeq
	q.queue(input)
}

// Release lets go of every key.
func (q *Queue) Release() { q.length, q.held = 0, sim.Input{Seq: q.lastSeq} }

// Ack returns the Seq of the input in force, and for how many ticks it has been.
func (q *Queue) Ack() (seq, ticks uint32) { return q.held.Seq, q.heldTicks }

func (q *Queue) queue(input sim.Input) {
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
func (q *Queue) needsOwnTick(move sim.Direction) bool {
	if q.length == 0 {
		return true
	}
	last := q.waiting[q.length-1].Move
	onlyAims := q.length == 1 && last == q.held.Move
	return q.length < maxQueuedMoves && last != move && !onlyAims
}

// Next returns the input for one tick.
func (q *Queue) Next() sim.Input {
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
