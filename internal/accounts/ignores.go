package accounts

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hovershell/hovershell/internal/refusal"
	"github.com/hovershell/hovershell/store"
)

const maxIgnored = 200

func (r *Record) ignoredIDs() []int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Keys(r.ignored))
}

func (r *Record) applyIgnored(p *Presence, ignored bool) {
	for _, id := range r.ignoredIDs() {
		p.Ignore(id, ignored)
	}
}

func (r *Record) noteIgnored(other int64, ignored bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case !ignored:
		delete(r.ignored, other)
	case other == r.ID:
		return refusal.New("bad_command", "That is you.")
	case len(r.ignored) >= maxIgnored && !r.ignored[other]:
		return refusal.New("bad_command", "You can ignore at most %d players.", maxIgnored)
	default:
		r.ignored[other] = true
	}
	return nil
}

// SetIgnored hides another person from every connection of one, or shows them again.
func (d *Directory) SetIgnored(ctx context.Context, r, other *Record, ignored bool) error {
	if err := r.noteIgnored(other.ID, ignored); err != nil {
		return err
	}
	for _, p := range d.Connections(r.ID) {
		p.Ignore(other.ID, ignored)
	}
	if r.Guest() || other.Guest() {
		return nil
	}
	if err := d.store.SetIgnored(ctx, r.ID, other.ID, ignored); err != nil {
		return refusal.New("unavailable", "Done for this visit, but not saved: %v", refusal.FromStore(d.log, err))
	}
	return nil
}

// Ignored returns the present names of those whom a person ignores, in order.
func (d *Directory) Ignored(ctx context.Context, r *Record) (names []string, err error) {
	for _, id := range r.ignoredIDs() {
		if online := d.Connections(id); len(online) > 0 {
			names = append(names, online[0].Person().Name)
			continue
		}
		switch account, err := d.store.ByID(ctx, id); {
		case err == nil:
			names = append(names, account.Name)
		case !errors.Is(err, store.ErrNotFound):
			return nil, refusal.FromStore(d.log, err)
		}
	}
	slices.Sort(names)
	return names, nil
}
