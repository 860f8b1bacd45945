// Package named has the rooms that players have named, which last while nobody is in
// them. It knows nothing of who is in a room, or of where the rooms are stored.
package named

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// The limits on named rooms. A maker's own oldest room gives way to a new one.
// Past the next two, a room lasts only while someone is in it.
const (
	maxByAccount = 10
	maxByGuests  = 20 // of one address
	maxByAddress = 100
	maxRooms     = 10_000
	maxPermanent = 50
)

// Hooks tie [Rooms] to their owner. None may block.
type Hooks struct {
	// Keep and Forget receive what should outlast the process.
	Keep   func(spec.Kept)
	Forget func(name string)
	// IsOpen reports whether a room is open now, anywhere.
	IsOpen func(name string) bool
	// Log is nil for an owner whose Forget deletes nothing.
	Log *slog.Logger
}

// Rooms are the named rooms, open or not. They have no lock of their own.
type Rooms struct {
	hooks             Hooks
	byName, permanent map[string]*spec.Kept
}

// New returns no rooms.
func New(hooks Hooks) *Rooms {
	return &Rooms{hooks: hooks, byName: map[string]*spec.Kept{}, permanent: map[string]*spec.Kept{}}
}

// Get returns a room, even one that has expired, or nil.
func (r *Rooms) Get(name string) *spec.Kept { return r.byName[name] }

// Find returns a room that is not open, unless it has expired.
func (r *Rooms) Find(name string) *spec.Kept {
	if k := r.byName[name]; k != nil && k.Expired(time.Now()) {
		r.forget(name)
	}
	return r.byName[name]
}

// Put sets a name's room, or with nil removes it, and calls no hook.
func (r *Rooms) Put(name string, k *spec.Kept) {
	delete(r.byName, name)
	delete(r.permanent, name)
	if k != nil {
		r.byName[name] = k
	}
	if k != nil && k.Permanent() {
		r.permanent[name] = k
	}
}

// Permanent has the rooms that an admin has listed for good. The caller must not change it.
func (r *Rooms) Permanent() map[string]*spec.Kept { return r.permanent }

// SetPermanent adds a room if it is new, and leaves it to the caller to pass on the change.
func (r *Rooms) SetPermanent(k *spec.Kept, permanent bool) error {
	if permanent && r.permanent[k.Name] == nil && len(r.permanent) >= maxPermanent {
		return refusal.New("too_many_rooms", "This server has its limit of %d standing rooms.", maxPermanent)
	}
	k.Listed, k.Locked, k.Used = permanent, k.Locked && !permanent, time.Now()
	r.Put(k.Name, k)
	return nil
}

// Change calls change on each room that is chosen, and passes on those that it changes.
func (r *Rooms) Change(chosen func(name string) bool, change func(*spec.Kept) (changed bool)) {
	for name, k := range r.byName {
		if chosen(name) && change(k) {
			r.hooks.Keep(k.Clone())
		}
	}
}

func (r *Rooms) forget(name string) {
	r.Put(name, nil)
	r.hooks.Forget(name)
}

// ForgetExpired spares the rooms that are open.
func (r *Rooms) ForgetExpired() {
	now, had := time.Now(), len(r.byName)
	for name, k := range r.byName {
		if k.Expired(now) && !r.hooks.IsOpen(name) {
			r.forget(name)
		}
	}
	LogExpired(r.hooks.Log, had-len(r.byName))
}

// LogExpired says how many rooms were forgotten for their age, if any were.
func LogExpired(log *slog.Logger, count int) {
	if log != nil && count > 0 {
		log.Info("deleted named rooms", "count", count, "cause", "unused for a week")
	}
}

// MakePlace returns why a new room cannot be kept, or makes place for it.
func (r *Rooms) MakePlace(made *spec.Kept, origin spec.Origin) (whyNot string) {
	r.ForgetExpired()
	var oldest *spec.Kept
	byMaker, byAddress := 0, 0
	for name, k := range r.byName {
		if r.permanent[name] != nil {
			continue
		}
		if k.Address == made.Address {
			byAddress++
		}
		if k.Maker == made.Maker && (k.Maker != 0 || k.Address == made.Address) {
			byMaker++
			if !r.hooks.IsOpen(name) && (oldest == nil || k.Used.Before(oldest.Used)) {
				oldest = k
			}
		}
	}
	most, whose := maxByAccount, "an account"
	if made.Maker == 0 {
		most, whose = maxByGuests, "the guests at an address"
	}
	switch {
	case byMaker >= most && oldest != nil:
		r.forget(oldest.Name)
	case byMaker >= most:
		return fmt.Sprintf("the limit for %s is %d, and all are in use", whose, most)
	case byAddress >= maxByAddress && !origin.Unlimited:
		return fmt.Sprintf("the limit for an address is %d", maxByAddress)
	case len(r.byName) >= maxRooms:
		return fmt.Sprintf("the server's limit is %d", maxRooms)
	}
	return ""
}

// ErrNotPermanent is the refusal to remove a room that is not permanent.
func ErrNotPermanent(name string) error {
	return refusal.New("not_found", "There is no standing room %.32q.", name)
}
