package round

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// MaxSpared is how long built-in bots leave a newcomer alone who does nothing.
const MaxSpared = 20 * time.Second

// spareNewcomers notes who has begun to play, and tells the match whom its bots must leave alone.
// It follows from lineups and inputs alone, so a journal needs no more.
func (r *Round) spareNewcomers(lineup *Lineup, inputs *sim.BySeat[sim.Input]) {
	var spared, bots sim.BySeat[bool]
	for seat, e := range r.tally.seated {
		switch {
		case e == nil:
		case e.Player == BuiltIn:
			bots[seat] = true
		default:
			// An aim alone may be a mouse that was nudged. One from keys has a button.
			e.acted = e.acted || inputs[seat].Move != (sim.Direction{}) || inputs[seat].Buttons != 0 || r.desks[seat].answer != nil
			r.acted = r.acted || e.acted || inputs[seat].Aim != (sim.Direction{}) && !r.drives()
			spared[seat] = lineup[seat].Newcomer && !e.acted && r.tally.now()-e.Arrived < MaxSpared
		}
	}
	// Where the last one alive wins, or there is a board, doing nothing must earn nothing.
	if sparer, ok := r.match.(sim.Sparer); ok && !r.tally.mode.Closed && !r.tally.mode.HasBoard() {
		sparer.Spare(spared, bots)
	}
}

// drives reports whether the game's pieces wait for a key. In any other, an aim may be all the play there is.
func (r *Round) drives() bool {
	return slices.ContainsFunc(r.game.Controls, func(c sim.Control) bool { return c.Kind == sim.Drive })
}

// RunIsUnderWay reports whether the round counts for a board, and a player has begun to play it.
func (r *Round) RunIsUnderWay() bool { return r.acted && (r.journal.Day != 0 || r.tally.mode.Records) }
