package room

import (
	"fmt"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
)

// The limits on kept rooms. A maker's own oldest room gives way to a new one.
// Past the other two, a room lasts only while someone is in it.
const (
	maxKeptByAccount = 10
	maxKeptByGuests  = 20 // of one address
	maxKeptByAddress = 100
	maxKept          = 10_000
)

// Remember gives a new hub the named rooms that [Config.OnKeep] was told of.
func (h *Hub) Remember(rooms []spec.Kept) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, k := range rooms {
		h.kept[k.Name] = &k
		if k.Standing() {
			h.standing[k.Name] = &k
		}
	}
	h.forgetExpired()
}

// findKept returns a room that is not open, unless it has expired.
func (h *Hub) findKept(name string) *spec.Kept {
	if k := h.kept[name]; k != nil && k.Expired(time.Now()) {
		h.forget(name)
	}
	return h.kept[name]
}

func (h *Hub) forget(name string) {
	delete(h.kept, name)
	h.config.OnForget(name)
}

func (h *Hub) forgetExpired() {
	now := time.Now()
	for name, k := range h.kept {
		if k.Expired(now) && !h.isOpen(name) {
			h.forget(name)
		}
	}
}

// makePlace returns why a new room cannot be kept, or makes place for it.
func (h *Hub) makePlace(made *spec.Kept, origin spec.Origin) (whyNot string) {
	h.forgetExpired()
	var oldest *spec.Kept
	byMaker, byAddress := 0, 0
	for name, k := range h.kept {
		if h.standing[name] != nil {
			continue
		}
		if k.Address == made.Address {
			byAddress++
		}
		if k.Maker == made.Maker && (k.Maker != 0 || k.Address == made.Address) {
			byMaker++
			if !h.isOpen(name) && (oldest == nil || k.Used.Before(oldest.Used)) {
				oldest = k
			}
		}
	}
	most, whose := maxKeptByAccount, "an account"
	if made.Maker == 0 {
		most, whose = maxKeptByGuests, "the guests at an address"
	}
	switch {
	case byMaker >= most && oldest != nil:
		h.forget(oldest.Name)
	case byMaker >= most:
		return fmt.Sprintf("the limit for %s is %d, and all are in use", whose, most)
	case byAddress >= maxKeptByAddress && !origin.Unlimited:
		return fmt.Sprintf("the limit for an address is %d", maxKeptByAddress)
	case len(h.kept) >= maxKept:
		return fmt.Sprintf("the server's limit is %d", maxKept)
	}
	return ""
}

// keep passes on a change to a named room, and counts as a use of it.
func (r *room) keep() {
	r.panelStale = true
	if r.stored {
		r.kept.Used = time.Now()
		r.hub.config.OnKeep(r.kept.Clone())
	}
}

// Replace hands a person's rooms, places and scores to another, as after a merge.
func (h *Hub) Replace(id int64, with Person) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.spread(news{Replaced: &replacement{id, with}})
	h.replace(id, with)
}

func (h *Hub) replace(id int64, with Person) {
	h.changeKept(func(k *spec.Kept) bool { return k.Replace(id, with.someone()) })
}

// disown leaves the rooms of a guest who has gone to whoever is in them.
func (h *Hub) disown(id int64) {
	h.changeKept(func(k *spec.Kept) bool {
		owned := k.Owner.ID == id
		if owned {
			k.Owner = spec.Someone{}
		}
		return owned
	})
}

// changeKept calls change on every named room, under the lock that guards it.
func (h *Hub) changeKept(change func(*spec.Kept) (changed bool)) {
	for name, k := range h.kept {
		if h.rooms[name] == nil && (!h.following || h.host.closedLately(name)) && change(k) {
			h.config.OnKeep(k.Clone())
		}
	}
	for _, r := range h.rooms {
		r.mu.Lock()
		r.panelStale = true
		if r.kept != nil && change(r.kept) {
			r.keep()
		}
		r.mu.Unlock()
	}
}

// appendLimited adds a value to a list, whose oldest give way past a limit.
func appendLimited[T comparable](list []T, value T, limit int) []T {
	list = append(slices.DeleteFunc(list, func(other T) bool { return other == value }), value)
	return slices.Delete(list, 0, max(0, len(list)-limit))
}
