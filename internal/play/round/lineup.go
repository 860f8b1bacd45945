package round

import "github.com/hovershell/hovershell/sim"

// A Player is who has a seat. The zero value is nobody.
type Player struct {
	// ID is positive for an account, negative for a guest and zero for a built-in bot.
	ID  int64 `json:"id,omitzero"`
	Bot bool  `json:"bot,omitzero"`
}

// BuiltIn is the player whose inputs the game itself chooses.
var BuiltIn = Player{Bot: true}

// An Occupant is a player in a lineup.
type Occupant struct {
	Player
	// Away means that their connection is lost, while their piece stays in play.
	Away bool `json:"away,omitzero"`
	// Newcomer means that this is the first round of their visit.
	Newcomer bool `json:"newcomer,omitzero"`
	// Level, unless it is empty, replaces the room's for a built-in bot.
	Level sim.Level `json:"level,omitzero"`
}

// A Lineup is who plays in each seat.
type Lineup sim.BySeat[Occupant]

// seat changes the lineup of a round in play, and of its match if it has one.
// All who go do so first, so that someone can change seats in one step.
func (r *Round) seat(lineup *Lineup, match sim.Match) {
	for seat, e := range r.tally.seated {
		if e != nil && e.Player != lineup[seat].Player {
			r.unseat(e, match)
		}
	}
	for seat, occupant := range lineup {
		if e := r.tally.seated[seat]; e != nil {
			r.tally.setAway(e, occupant.Away)
		} else if match != nil && occupant.Player != (Player{}) {
			r.admit(sim.Seat(seat), occupant, match)
		}
	}
}

func (r *Round) unseat(e *entry, match sim.Match) {
	e.takeFigures(match)
	if restorer, ok := match.(sim.Restorer); ok && e.Player != BuiltIn {
		e.restore = restorer.Save(e.Seat)
	} else {
		e.carried = e.Points
	}
	if match != nil {
		match.Leave(e.Seat)
	}
	r.desks[e.Seat].clear()
	r.tally.leave(e)
}

// admit leaves the seat empty for someone who may not have it.
func (r *Round) admit(seat sim.Seat, occupant Occupant, match sim.Match) {
	e := r.tally.enter(seat, occupant)
	switch {
	case e == nil:
	case e.restore != nil:
		e.restore(seat)
		e.restore = nil
	default:
		match.Join(seat)
	}
}
