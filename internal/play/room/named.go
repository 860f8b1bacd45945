package room

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/spec"
)

const maxKnocking = 5

// openNamed opens a room from what was kept of it, or a new one.
func (h *Hub) openNamed(m *Member, request Request, options spec.Options) (*room, error) {
	k := h.findKept(request.Room)
	if k == nil {
		k = &spec.Kept{Room: spec.Room{Name: request.Room, ID: h.reporter.newID(), Options: options}}
		r, err := h.open(k.Room, k)
		if err == nil && !request.Watch {
			r.claim(m, request, options)
		}
		return r, err
	}
	if h.host != nil && k.Owner.ID < 0 && !h.host.node.isLive(k.GuestAt) {
		k.Owner = spec.Someone{} // they went with their node
	}
	k.Locked = k.Locked && k.Owner.ID != 0 // nobody could unlock it
	if err := checkDoor(k, m, request.Origin); err != nil {
		return nil, err
	}
	wanted := k.Room
	switch {
	case request.Watch || request.IfNew || k.Satisfies(request.Options):
	case !k.Locked && !k.Standing():
		wanted.Options = options
	case !k.Satisfies(spec.Options{Game: request.Options.Game}):
		return nil, wrongGame(k.Room, request)
	}
	r, err := h.open(h.fit(wanted), k)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if k.Owner.ID == 0 && !request.Watch && !k.Standing() {
		r.setOwner(m.who)
	}
	r.keep()
	return r, nil
}

// enterOpen decides whether a member may come into a room that is open.
func (r *room) enterOpen(m *Member, request Request, options spec.Options) error {
	if r.kept != nil && !r.claimed && !request.Watch {
		r.claim(m, request, options)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.kept != nil && m.room != r {
		if err := checkDoor(r.kept, m, request.Origin); err != nil {
			if err.Code == "locked" {
				r.knock(m)
			}
			return err
		}
	}
	if !request.Watch && !r.Satisfies(request.insisted()) {
		return wrongGame(r.Room, request)
	}
	return nil
}

func wrongGame(r spec.Room, request Request) *Error {
	return refuse("wrong_game", "Room %s is playing %s, not %s.", r.Name, r.Game, request.Options.Game)
}

// claim gives a new room to its first player, with their options. Until then it
// has had only spectators, and no round.
func (r *room) claim(m *Member, request Request, options spec.Options) {
	k := r.kept
	k.Maker, k.Address = max(m.who.id, 0), request.Origin.Address
	whyNot := r.hub.makePlace(k, request.Origin)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.claimed, k.Options = true, options
	r.setOwner(m.who)
	r.stored = whyNot == ""
	if r.stored {
		r.hub.kept[k.Name] = k
	} else {
		r.news = "This room is not kept once everyone has left: " + whyNot + "."
	}
	if r.changeWaits() {
		r.applyChange()
	}
	r.keep()
}

func (r *room) setOwner(who persona) {
	r.kept.Owner, r.kept.GuestAt, who.hasOwned = who.person().someone(), "", true
	if who.id < 0 && r.tenure != nil {
		r.kept.GuestAt = who.members[0].proxy.Edge
	}
}

func checkDoor(k *spec.Kept, m *Member, origin spec.Origin) *Error {
	id := m.who.id
	switch {
	case origin.Admin || id == k.Owner.ID:
	case slices.ContainsFunc(k.Barred, func(b spec.Bar) bool { return b.ID == id }):
		return refuse("kept_out", "You were kicked from room %s, and are kept out of it.", k.Name)
	case slices.Contains(k.Admitted, id):
	case id < 0 && slices.ContainsFunc(k.Barred, func(b spec.Bar) bool { return b.Address.IsValid() && b.Address == origin.Address }):
		return refuse("kept_out", "A guest at your address was kicked from room %s, so guests from there are kept out. With an account you can come in.", k.Name)
	case k.Locked:
		return refuse("locked", "Room %s is locked. Try again when its owner has let you in.", k.Name)
	}
	return nil
}

// knock tells whoever is in charge of someone whom the lock turned away, once.
func (r *room) knock(m *Member) {
	person := m.who.person()
	if m.who.silenced() || slices.Contains(r.knocking, person.Name) {
		return
	}
	r.knocking, r.panelStale = appendLimited(r.knocking, person.Name, maxKnocking), true
	if boss := r.inCharge(); boss != nil {
		boss.Send(Event{Kind: Notice, From: Party{Person: person}, Text: person.Label() + " is at the locked door: /admit " + person.Name})
	}
}
