package accounts

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

const maxIgnored = 200

// IgnoredIDs returns those whom the person ignores.
func (r *Record) IgnoredIDs() []int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Keys(r.ignored))
}

func (r *Record) applyIgnored(p *Presence, ignored bool) {
	for _, id := range r.IgnoredIDs() {
		p.Ignore(id, ignored)
	}
}

func (r *Record) noteIgnored(other int64, ignored bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case !ignored:
	case other == r.ID:
		return refusal.New("bad_command", "That is you.")
	case len(r.ignored) >= maxIgnored && !r.ignored[other]:
		return refusal.New("bad_command", "You can ignore at most %d players.", maxIgnored)
	}
	r.change(Change{Field: Field{Other: other}, Ignored: ignored})
	return nil
}

// Ignores reports whether the person ignores another.
func (r *Record) Ignores(id int64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.ignored[id]
}

// SetIgnored hides another person from every connection of one, or shows them
// again. It is stored only between two accounts.
func (d *Directory) SetIgnored(ctx context.Context, r *Record, other int64, ignored bool) error {
	if err := d.hide(r, other, ignored); err != nil || r.Guest() || other < 0 {
		return err
	}
	if err := d.store.SetIgnored(ctx, r.ID, other, ignored); err != nil {
		return refusal.New("unavailable", "Done for this visit, but not saved: %v", store.Refusal(d.log, err))
	}
	return nil
}

func (d *Directory) hide(r *Record, other int64, ignored bool) error {
	for _, id := range r.IgnoredIDs() {
		if id < 0 && !d.IsOnline(id) && !d.IsUnreachable(id) { // a guest who has left never comes back
			_ = r.noteIgnored(id, false) // removing is never refused
		}
	}
	if err := r.noteIgnored(other, ignored); err != nil {
		return err
	}
	for _, p := range d.Connections(r.ID) {
		p.Ignore(other, ignored)
	}
	return nil
}

// A SignUp says that a guest has become an account.
type SignUp struct {
	Guest   int64 `json:"guest"`
	Account int64 `json:"account"`
}

// carryIgnores makes an account ignore, and be ignored, as its guest was.
func (d *Directory) carryIgnores(ctx context.Context, guest, account *Record) {
	d.peers.SignUp(SignUp{guest.ID, account.ID})
	d.SignUpHere(ctx, SignUp{guest.ID, account.ID})
	for _, id := range guest.IgnoredIDs() {
		d.carryIgnore(ctx, account, id)
	}
}

// SignUpHere has those who ignored the guest ignore the account. Each process sees to the
// records that it has read, since it may be the only one to know of the ignoring.
func (d *Directory) SignUpHere(ctx context.Context, s SignUp) {
	d.mu.Lock()
	everyone := slices.DeleteFunc(slices.Collect(maps.Values(d.records)), func(r *Record) bool { return !r.loaded && len(r.present) == 0 })
	d.mu.Unlock()
	for _, r := range everyone {
		if r.Ignores(s.Guest) {
			d.carryIgnore(ctx, r, s.Account)
		}
	}
}

// The player can do nothing about a failure, and must not wait out an outage for each name.
func (d *Directory) carryIgnore(ctx context.Context, r *Record, other int64) {
	if d.store.Health() == nil {
		_ = d.SetIgnored(ctx, r, other, true)
	} else {
		_ = d.hide(r, other, true)
	}
}

// ignoresAGuest needs the directory's lock.
func (d *Directory) ignoresAGuest(r *Record) bool {
	return !r.Guest() && slices.ContainsFunc(r.IgnoredIDs(), func(id int64) bool {
		return id < 0 && (d.records[id] != nil && len(d.records[id].present) > 0 || d.isElsewhere(id))
	})
}

// Ignored returns the present names of those whom a person ignores, in order.
func (d *Directory) Ignored(ctx context.Context, r *Record) (names []string, err error) {
	for _, id := range r.IgnoredIDs() {
		if person, online := d.onlineAs(id); online {
			names = append(names, person.Name)
			continue
		}
		switch account, err := d.store.ByID(ctx, id); {
		case err == nil:
			names = append(names, account.Name)
		case !errors.Is(err, store.ErrNotFound):
			return nil, store.Refusal(d.log, err)
		}
	}
	slices.Sort(names)
	return names, nil
}
