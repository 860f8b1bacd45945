package engine

import (
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Past these limits, the earliest on a room's list drops off it.
const (
	maxAdmitted = 128
	maxBarred   = 64
	maxKnocking = 5
)

// find returns a person's connection here, or nil.
func (r *Room) find(id int64) *Member {
	for m := range r.audience {
		if m.who.id == id {
			return m
		}
	}
	return nil
}

func unknown(target spec.Someone, verb spec.Verb) error {
	if target.Name == "" {
		return refusal.New("bad_command", "Say /%s NAME.", verb)
	}
	if slices.ContainsFunc(botNames[:], func(name string) bool { return strings.EqualFold(name, target.Name) }) {
		return refusal.New("not_found", "%s is a built-in bot. /set bots NUMBER says how many play.", target.Name)
	}
	return refusal.New("not_found", "There is no player named %.32s.", target.Name)
}

// kick bars someone, here or not. The caller must put them out.
func (r *Room) kick(by *Member, target spec.Someone) (string, error) {
	k, bar := r.kept, spec.Bar{Someone: target}
	here := r.find(target.ID)
	switch {
	case target.ID == 0:
		return "", unknown(target, spec.Kick)
	case target.ID == by.who.id:
		return "", refusal.New("bad_command", "You cannot kick yourself. Leave the room instead.")
	case target.ID == k.Owner.ID || here != nil && here.origin.Admin:
		return "", refusal.New("not_owner", "%s cannot be kicked: owners and admins may always be here.", target.Name)
	case here != nil && target.ID < 0:
		bar.Address = here.origin.Address
	}
	k.Admitted = slices.DeleteFunc(k.Admitted, func(id int64) bool { return id == target.ID })
	k.Barred, r.knocking = appendLimited(k.Barred, bar, maxBarred), withoutName(r.knocking, target.Name)
	return "kicked " + target.Name, nil
}

// putOut sends a person from the room to the lobby, under the engine's lock alone.
func (r *Room) putOut(id int64, by room.Person) {
	who := r.engine.people[id]
	if who == nil {
		return
	}
	for _, m := range slices.Clone(who.members) {
		if m.room == r {
			m.toLobby("kicked", "You were kicked from room "+r.Name+" by "+by.Name+".")
		}
	}
	if p := who.player; p != nil && p.room == r {
		r.release(p)
		r.settle()
	}
}

// letIn lifts a bar, and passes someone through the lock.
func (r *Room) letIn(target spec.Someone) (string, error) {
	k, bars := r.kept, len(r.kept.Barred)
	k.Barred = slices.DeleteFunc(k.Barred, func(b spec.Bar) bool { return b.ID == target.ID || strings.EqualFold(b.Name, target.Name) })
	r.knocking, r.panelStale = withoutName(r.knocking, target.Name), true
	if target.ID == 0 && len(k.Barred) == bars {
		return "", unknown(target, spec.Admit)
	}
	if target.ID != 0 {
		k.Admitted = appendLimited(k.Admitted, target.ID, maxAdmitted)
	}
	return "let " + target.Name + " in", nil
}

func withoutName(names []string, name string) []string {
	return slices.DeleteFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// lock admits all who are here, players last so that they never drop off the list.
func (r *Room) lock() string {
	k := r.kept
	if !k.Locked {
		k.Locked, k.Admitted = true, nil
	}
	for _, m := range r.watchers {
		k.Admitted = appendLimited(k.Admitted, m.who.id, maxAdmitted)
	}
	for p := range r.everyone {
		if !p.builtIn() {
			k.Admitted = appendLimited(k.Admitted, p.id, maxAdmitted)
		}
	}
	return "locked the room"
}

func (r *Room) handOver(target spec.Someone) (string, error) {
	next := r.find(target.ID)
	switch {
	case target.ID == 0:
		return "", unknown(target, spec.Owner)
	case next == nil:
		return "", refusal.New("not_found", "%s is not in this room.", target.Name)
	}
	if k := r.kept; k.Owner.ID != 0 {
		k.Admitted = appendLimited(k.Admitted, k.Owner.ID, maxAdmitted)
	}
	r.setOwner(next)
	return "made " + target.Name + " the room's owner", nil
}

func checkAccess(k *spec.Kept, m *Member, origin spec.Origin) error {
	id := m.who.id
	switch {
	case origin.Admin || id == k.Owner.ID:
	case slices.ContainsFunc(k.Barred, func(b spec.Bar) bool { return b.ID == id }):
		return refusal.New("kept_out", "You were kicked from room %s, and are kept out of it.", k.Name)
	case slices.Contains(k.Admitted, id):
	case id < 0 && slices.ContainsFunc(k.Barred, func(b spec.Bar) bool { return b.Address.IsValid() && b.Address == origin.Address }):
		return refusal.New("kept_out", "A guest at your address was kicked from room %s, so guests from there are kept out. With an account you can come in.", k.Name)
	case k.Locked:
		return refusal.New("locked", "Room %s is locked. Try again when its owner has let you in.", k.Name)
	}
	return nil
}

// knock tells whoever is in charge of someone whom the lock turned away, once.
func (r *Room) knock(m *Member) {
	person := m.who.person()
	if m.who.silenced() || slices.Contains(r.knocking, person.Name) {
		return
	}
	r.knocking, r.panelStale = appendLimited(r.knocking, person.Name, maxKnocking), true
	if inCharge := r.inCharge(); inCharge != nil {
		inCharge.send(room.Event{Kind: room.Notice, From: room.Party{Person: person}, Text: person.Label() + " is at the locked door: /admit " + person.Name})
	}
}
