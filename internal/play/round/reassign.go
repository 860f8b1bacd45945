package round

import "slices"

// Reassign lets a player go on under an ID that is new to the round, as a guest
// must after a restart. The journal reads as if they had always had it.
func (r *Round) Reassign(old, id int64) {
	if e := r.tally.people[old]; e != nil {
		delete(r.tally.people, old)
		e.ID, r.tally.people[id] = id, e
	}
	r.journal.Lineups = slices.Clone(r.journal.Lineups) // earlier copies of the journal share it
	for i := range r.journal.Lineups {
		if occupant := &r.journal.Lineups[i].Value; occupant.ID == old {
			occupant.ID = id
		}
	}
	for seat := range r.lineup {
		if r.lineup[seat].ID == old {
			r.lineup[seat].ID = id
		}
	}
}
