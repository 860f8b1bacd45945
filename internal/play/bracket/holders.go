package bracket

import "slices"

// A Holder is the account that has an entrant's number now. Number zero is the organiser's.
type Holder struct {
	Number int
	Account
	Banned, Muted bool
	Rating        int
}

// Follow keeps up with renames, merges, deletions and bans, and reports whether
// anything changed. An entrant who was deleted or banned plays no more.
func (t *Tournament) Follow(holders []Holder) (changed bool) {
	for _, h := range holders {
		i := slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.Number == h.Number })
		switch {
		case h.Number == 0:
			changed, t.Organiser = changed || t.Organiser.ID != h.ID || t.Organiser.Name != h.Name, h.Account
		case i < 0:
		case (h.ID == 0 || h.Banned) && t.State == Open:
			changed, t.Entrants = true, slices.Delete(t.Entrants, i, i+1)
		case (h.ID == 0 || h.Banned) && t.State == Running && !t.Entrants[i].Dropped:
			changed, t.Entrants[i].Account = true, h.Account
			t.Drop(i + 1)
		default:
			changed, t.Entrants[i].Account = changed || t.Entrants[i].Account != h.Account, h.Account
		}
	}
	return changed
}
