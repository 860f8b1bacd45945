package round

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// A Journal is all that went into a round so far. It holds only while the rules
// stay the same, so it is for moving a live round and never for keeping one.
type Journal struct {
	Setup
	Ticks int
	// Lineups and Inputs hold the changes, in order. Built-in bots have no inputs here.
	Lineups []Change[Occupant]
	Inputs  []Change[sim.Input]
	// Answers are people's. Each is for one step.
	Answers []Change[sim.Answer]
	// Checksums has one for each step that ends a second, or plays an answer.
	Checksums []uint32
}

// A Change gives a seat a new value from a step on. The first step is 0.
type Change[T any] struct {
	Tick  uint32 `json:"tick,omitzero"`
	Seat  uint8  `json:"seat,omitzero"`
	Value T      `json:"value,omitzero"`
}

// Journal returns the journal as it is now. Later steps leave it as it is.
func (r *Round) Journal() Journal {
	j := r.journal
	j.Lineups, j.Inputs, j.Checksums = slices.Clip(j.Lineups), slices.Clip(j.Inputs), slices.Clip(j.Checksums)
	j.Answers = slices.Clip(j.Answers)
	return j
}

func (r *Round) record(lineup *Lineup, inputs *sim.BySeat[sim.Input]) {
	j := &r.journal
	for seat := range lineup {
		j.Lineups = note(j.Lineups, j.Ticks, seat, &r.lineup[seat], lineup[seat])
		if lineup[seat].ID != 0 {
			j.Inputs = note(j.Inputs, j.Ticks, seat, &r.inputs[seat], inputs[seat])
		}
	}
	j.Ticks++
}

func note[T comparable](changes []Change[T], tick, seat int, last *T, value T) []Change[T] {
	if value == *last {
		return changes
	}
	*last = value
	return append(changes, Change[T]{uint32(tick), uint8(seat), value})
}

// recordAnswers returns the seats whose questions this step settles.
func (r *Round) recordAnswers() (due sim.BySeat[bool]) {
	for seat := range r.desks {
		if answer := r.desks[seat].answer; answer != nil {
			r.journal.Answers = append(r.journal.Answers, Change[sim.Answer]{uint32(r.journal.Ticks), uint8(seat), *answer})
		}
		due[seat] = r.due(sim.Seat(seat))
	}
	return due
}

// recordScene takes in what each seat sees too, or another deal would pass for the same.
func (r *Round) recordScene(scene *sim.Scene, answered bool) {
	if !answered && r.journal.Ticks%r.game.TickRate != 0 {
		return
	}
	sum := r.checksum(0, scene)
	for seat := range r.desks {
		if r.Private(sim.Seat(seat)) {
			r.view.Clear()
			r.PaintFor(sim.Seat(seat), &r.view, scene)
			q := &r.desks[seat].question
			sum = crc32.Update(r.checksum(sum, &r.view), crc32.IEEETable, fmt.Append(nil, q.Text, q.Choices))
		}
	}
	r.journal.Checksums = append(r.journal.Checksums, sum)
}

func (r *Round) checksum(sum uint32, scene *sim.Scene) uint32 {
	data := r.scratch[:0]
	add := func(values ...int32) {
		for _, value := range values {
			data = binary.BigEndian.AppendUint32(data, uint32(value))
		}
	}
	for _, s := range scene.Scores {
		add(int32(s.Points), int32(s.Rank), int32(s.X), int32(s.Y), int32(s.Health))
	}
	for _, e := range scene.Entities {
		add(int32(e.ID), e.X, e.Y, e.VX, e.VY, e.Heading, e.Aim, e.Value, int32(e.Flags), e.Timer, e.Count, e.Cooldown)
	}
	for _, side := range scene.Sides {
		add(int32(side.Points))
	}
	for _, label := range scene.Labels {
		data = append(data, label.Text...)
	}
	r.scratch = data
	return crc32.Update(crc32.Update(sum, crc32.IEEETable, data), crc32.IEEETable, scene.Board.Pixels)
}

// ErrDiffers means that a journal no longer gives the round that wrote it.
var ErrDiffers = errors.New("the rules have changed, or the journal is damaged")

// A Watcher is shown each tick. The scene is nil if the tick had no step.
type Watcher func(r *Round, scene *sim.Scene, kills []sim.Kill)

// Rebuild plays a journal again, and returns the round where it left off. With
// [ErrDiffers] it returns one that is over, cut short and unrated.
func Rebuild(game *sim.Game, journal Journal, watchers ...Watcher) (*Round, error) {
	if game.Name != journal.Room.Game || journal.Room.ModeOf(game) == (sim.Mode{}) {
		return nil, fmt.Errorf("the game %s has no %s round of %s", game.Name, journal.Room.Mode, journal.Room.Game)
	}
	r := New(game, journal.Setup)
	var (
		lineup sim.BySeat[Occupant]
		inputs sim.BySeat[sim.Input]
		scene  sim.Scene
	)
	for tick := range journal.Ticks {
		if r.Over() {
			return r.differs()
		}
		journal.Lineups, journal.Inputs = apply(journal.Lineups, tick, &lineup), apply(journal.Inputs, tick, &inputs)
		for ; len(journal.Answers) > 0 && int(journal.Answers[0].Tick) == tick; journal.Answers = journal.Answers[1:] {
			if a := journal.Answers[0]; a.Seat > sim.MaxSeats || !r.Answer(sim.Seat(a.Seat), a.Value) {
				return r.differs()
			}
		}
		var painted *sim.Scene
		var kills []sim.Kill
		if !r.Wait(Lineup(lineup)) {
			scene.Clear()
			painted, kills = &scene, r.Step(Lineup(lineup), &inputs, &scene)
		}
		for _, watch := range watchers {
			watch(r, painted, kills)
		}
		if n := len(r.journal.Checksums); n > len(journal.Checksums) || n > 0 && r.journal.Checksums[n-1] != journal.Checksums[n-1] {
			return r.differs()
		}
	}
	if len(journal.Lineups)+len(journal.Inputs)+len(journal.Answers) > 0 || len(r.journal.Checksums) != len(journal.Checksums) {
		return r.differs()
	}
	return r, nil
}

// apply makes a step's changes, and returns the rest. It stops at one that is unsound.
func apply[T any](changes []Change[T], tick int, values *sim.BySeat[T]) []Change[T] {
	for ; len(changes) > 0 && int(changes[0].Tick) == tick && changes[0].Seat >= 1 && changes[0].Seat <= sim.MaxSeats; changes = changes[1:] {
		values[changes[0].Seat] = changes[0].Value
	}
	return changes
}

func (r *Round) differs() (*Round, error) {
	r.ending, r.journal.Room.Rated = cutShort, false
	return r, fmt.Errorf("after %d steps: %w", r.journal.Ticks, ErrDiffers)
}
