package round

import "github.com/hovershell/hovershell/sim"

// Private reports whether a seat has a view or a question of its own. None has before
// the first step: whoever tried each seat while waiting would know every hand.
func (r *Round) Private(seat sim.Seat) bool {
	_, views := r.match.(sim.Viewer)
	return r.tally.seated[seat] != nil && (views || r.desks[seat].open())
}

// PaintFor fills in an empty scene for a private seat, given the one that all may see.
func (r *Round) PaintFor(seat sim.Seat, scene, public *sim.Scene) {
	if viewer, ok := r.match.(sim.Viewer); ok {
		viewer.PaintFor(seat, scene)
	} else {
		r.match.Paint(scene)
	}
	scene.Sides = public.Sides
	for each := range scene.Scores {
		scene.Scores[each].Points, scene.Scores[each].Rank = public.Scores[each].Points, public.Scores[each].Rank
	}
}
