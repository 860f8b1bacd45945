package room

import (
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/play/spec"
)

// Past these limits, the earliest on a room's list drops off it.
const (
	maxAdmitted = 128
	maxBarred   = 64
)

// find returns a person's connection here, or nil.
func (r *room) find(id int64) *Member {
	for m := range r.audience {
		if m.who.id == id {
			return m
		}
	}
	return nil
}

func unknown(target spec.Someone, verb spec.Verb) error {
	if target.Name == "" {
		return refuse("bad_command", "Say /%s NAME.", verb)
	}
	if slices.ContainsFunc(botNames[:], func(name string) bool { return strings.EqualFold(name, target.Name) }) {
		return refuse("not_found", "%s is a built-in bot. /set bots NUMBER says how many play.", target.Name)
	}
	return refuse("not_found", "There is no player named %.32s.", target.Name)
}

// kick bars someone, here or not. The caller must put them out.
func (r *room) kick(by *Member, target spec.Someone) (string, error) {
	k, bar := r.kept, spec.Bar{Someone: target}
	here := r.find(target.ID)
	switch {
	case target.ID == 0:
		return "", unknown(target, spec.Kick)
	case target.ID == by.who.id:
		return "", refuse("bad_command", "You cannot kick yourself. Leave the room instead.")
	case target.ID == k.Owner.ID || here != nil && here.origin.Admin:
		return "", refuse("not_owner", "%s cannot be kicked: owners and admins may always be here.", target.Name)
	case here != nil && target.ID < 0:
		bar.Address = here.origin.Address
	}
	k.Admitted = slices.DeleteFunc(k.Admitted, func(id int64) bool { return id == target.ID })
	k.Barred, r.knocking = appendLimited(k.Barred, bar, maxBarred), withoutName(r.knocking, target.Name)
	return "kicked " + target.Name, nil
}

// putOut sends a person from the room to the lobby, under the hub's lock alone.
func (r *room) putOut(id int64, by Person) {
	who := r.hub.people[id]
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
func (r *room) letIn(target spec.Someone) (string, error) {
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
func (r *room) lock() string {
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

func (r *room) handOver(target spec.Someone) (string, error) {
	heir := r.find(target.ID)
	switch {
	case target.ID == 0:
		return "", unknown(target, spec.Owner)
	case heir == nil:
		return "", refuse("not_found", "%s is not in this room.", target.Name)
	}
	if k := r.kept; k.Owner.ID != 0 {
		k.Admitted = appendLimited(k.Admitted, k.Owner.ID, maxAdmitted)
	}
	r.setOwner(heir.who)
	return "made " + target.Name + " the room's owner", nil
}
