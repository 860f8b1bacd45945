package round

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// botThinks lets people follow what a built-in bot does.
const botThinks = 800 * time.Millisecond

// A Turn is the question that a seat has to answer. The zero value is none.
type Turn struct {
	sim.Question
	// ID counts the questions of one seat, so that it tells nothing of the others'.
	ID uint32 `json:"id,omitzero"`
	// TicksLeft is zero where the question has no limit.
	TicksLeft int `json:"ticksLeft,omitzero"`
}

// Takes reports whether a person may give an answer.
func (t Turn) Takes(a sim.Answer) bool {
	switch {
	case t.ID == 0 || a.Late:
		return false
	case len(t.Choices) == 0:
		return a.Choice == 0 && a.Line != ""
	}
	return a.Choice >= 0 && a.Choice < len(t.Choices) && a.Line == ""
}

// A desk holds one seat's question, and its answer until the next step.
type desk struct {
	question sim.Question
	count    uint32
	// since is the first tick on which the question could be answered.
	since  int
	answer *sim.Answer
}

func (d *desk) open() bool { return d.question.Text != "" }

func (d *desk) clear() { *d = desk{count: d.count} }

func ask(asker sim.Asker, seat sim.Seat) sim.Question {
	q := asker.Ask(seat)
	q.Choices, q.Limit = q.Choices[:min(len(q.Choices), sim.MaxChoices)], min(max(q.Limit, 0), longestUntimed)
	return q
}

func sameQuestion(a, b sim.Question) bool {
	return a.Text == b.Text && a.Limit == b.Limit && a.Meanwhile == b.Meanwhile && slices.Equal(a.Choices, b.Choices)
}

// Asks reports whether the game is a [sim.Asker]. It is known from the first painting on.
func (r *Round) Asks() bool {
	_, asks := r.match.(sim.Asker)
	return asks
}

// Turn returns what a seat is being asked.
func (r *Round) Turn(seat sim.Seat) Turn {
	d := &r.desks[seat]
	if !d.open() || r.Over() {
		return Turn{}
	}
	turn := Turn{Question: d.question, ID: d.count}
	if turn.Limit > 0 {
		turn.TicksLeft = max(1, r.ticks(turn.Limit)) - (r.journal.Ticks - d.since)
	}
	return turn
}

// Answer takes a person's answer for the next step, and reports false if it does
// not fit their turn.
func (r *Round) Answer(seat sim.Seat, answer sim.Answer) bool {
	d := &r.desks[seat]
	if d.answer != nil || !r.Turn(seat).Takes(answer) {
		return false
	}
	d.answer = &answer
	return true
}

// Still reports whether the match stands still for a question.
func (r *Round) Still() bool {
	for seat := range r.desks {
		if d := &r.desks[seat]; d.open() && !d.question.Meanwhile {
			return !r.Over()
		}
	}
	return false
}

// Wait lets a tick pass with none of the game's code, if the match stands still
// and nothing is due. If it reports false, the tick needs a Step.
func (r *Round) Wait(lineup Lineup) bool {
	if !r.Still() || lineup != r.lineup || r.TicksLeft() == 1 {
		return false
	}
	for seat := range r.desks {
		if r.due(sim.Seat(seat)) {
			return false
		}
	}
	r.journal.Ticks++
	r.waited++
	r.tally.advance()
	return true
}

// due reports whether a seat's question is settled on the tick that is about to be played.
func (r *Round) due(seat sim.Seat) bool {
	d := &r.desks[seat]
	return d.open() && (d.answer != nil || r.Turn(seat).TicksLeft == 1 ||
		r.tally.seated[seat].Player == BuiltIn && r.journal.Ticks-d.since >= r.ticks(botThinks))
}

// takeAnswers plays those that are due, in seat order, and reports whether there were any.
func (r *Round) takeAnswers(due *sim.BySeat[bool]) (some bool) {
	asker, asks := r.match.(sim.Asker)
	for seat := sim.Seat(1); asks && seat <= sim.MaxSeats; seat++ {
		d := &r.desks[seat]
		if !due[seat] || !d.open() {
			continue
		}
		switch {
		case !sameQuestion(ask(asker, seat), d.question): // an earlier seat has changed it
		case d.answer != nil:
			asker.Answer(seat, *d.answer)
		case r.tally.seated[seat].Player == BuiltIn:
			asker.Answer(seat, asker.BotAnswer(seat, r.botLevel(seat)))
		default:
			asker.Answer(seat, sim.Answer{Late: true})
		}
		d.clear()
		some = true
	}
	return some
}

// askAll opens the questions that follow a step.
func (r *Round) askAll() {
	asker, asks := r.match.(sim.Asker)
	for seat := sim.Seat(1); asks && seat <= sim.MaxSeats; seat++ {
		if r.tally.seated[seat] == nil {
			continue
		}
		switch d, q := &r.desks[seat], ask(asker, seat); {
		case q.Text == "":
			d.clear()
		case !sameQuestion(q, d.question):
			q.Choices = slices.Clone(q.Choices)
			*d = desk{question: q, count: d.count + 1, since: r.journal.Ticks}
		}
	}
}
