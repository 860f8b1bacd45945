package engine

import (
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// openNamed opens a room from what was kept of it, or a new one.
func (e *Engine) openNamed(m *Member, request room.Request, options spec.Options) (*Room, error) {
	k := e.named.Find(request.Room)
	if k == nil {
		k = &spec.Kept{Room: spec.Room{Name: request.Room, ID: e.ids.next(), Options: options}}
		r, err := e.open(k.Room, k)
		if err == nil && !request.Watch {
			r.claim(m, request, options)
		}
		return r, err
	}
	if k.Owner.ID < 0 && !e.config.Peers.IsLive(k.GuestAt) {
		k.Owner = spec.Someone{} // they went with the process that they were connected to
	}
	k.Locked = k.Locked && k.Owner.ID != 0 // nobody could unlock it
	if err := checkAccess(k, m, request.Origin); err != nil {
		return nil, err
	}
	wanted := k.Room
	switch {
	case request.Watch || request.IfNew || k.Satisfies(request.Options):
	case k.Owner.ID == m.who.id && !k.Locked && !k.Permanent(): // anyone else may have come by an old invitation
		wanted.Options = options
	case !k.Satisfies(spec.Options{Game: request.Options.Game}):
		return nil, wrongGame(k.Room, request)
	}
	r, err := e.open(e.Fit(wanted), k)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if k.Owner.ID == 0 && !request.Watch && !k.Permanent() {
		r.setOwner(m)
	}
	r.keep()
	return r, nil
}

// enterOpen decides whether a member may come into a room that is open.
func (r *Room) enterOpen(m *Member, request room.Request, options spec.Options) error {
	if r.kept != nil && !r.claimed && !request.Watch {
		r.claim(m, request, options)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.kept != nil && m.room != r {
		if err := checkAccess(r.kept, m, request.Origin); err != nil {
			if refusal.Code(err) == "locked" {
				r.knock(m)
			}
			return err
		}
	}
	if !request.Watch && !r.Satisfies(request.Required()) {
		return wrongGame(r.Room, request)
	}
	return nil
}

func wrongGame(r spec.Room, request room.Request) error {
	return refusal.New("wrong_game", "Room %s is playing %s, not %s.", r.Name, r.Game, request.Options.Game)
}

// claim gives a new room to its first player, with their options. Until then it
// has had only spectators, and no round.
func (r *Room) claim(m *Member, request room.Request, options spec.Options) {
	k := r.kept
	k.Maker, k.Address = max(m.who.id, 0), request.Origin.Address
	whyNot := r.engine.named.MakePlace(k, request.Origin)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.claimed, k.Options = true, options
	r.setOwner(m)
	r.stored = whyNot == ""
	if r.stored {
		r.engine.named.Put(k.Name, k)
	} else {
		r.greeting = "This room is not kept once everyone has left: " + whyNot + "."
	}
	if r.changeWaits() {
		r.applyChange()
	}
	r.keep()
}

func (r *Room) setOwner(m *Member) {
	r.kept.Owner, r.kept.GuestAt = m.who.person().Someone(), ""
	if m.who.id < 0 {
		r.kept.GuestAt = r.engine.config.Peers.Location(m.client)
	}
}
