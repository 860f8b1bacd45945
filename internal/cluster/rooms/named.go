package rooms

import (
	"context"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/kept"
	"github.com/hovershell/hovershell/internal/play/named"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// followNamed gives this node a copy of the named rooms, and keeps it fresh. The home
// node adds those that only its database has, and stores the others.
func (r *Registry) followNamed(ctx context.Context, stored []spec.Kept) error {
	life := r.node.Life
	sofar, later, err := r.named.Watch(life)
	if err != nil {
		return err
	}
	ahead := map[string]*spec.Kept{}
	for _, k := range stored {
		if k.Expired(time.Now()) { // while the home node was stopped
			r.config.Engine.OnForget(k.Name)
		} else {
			ahead[k.Name] = &k
		}
	}
	named.LogExpired(r.node.Log, len(stored)-len(ahead))
	for _, change := range sofar {
		// The database is ahead if its server has run by itself since.
		if k := ahead[change.Name]; k == nil || !k.Used.After(change.Time) || change.Room != nil && !k.Used.After(change.Room.Used) {
			delete(ahead, change.Name)
			r.namedChanged(change)
		}
	}
	for name, k := range ahead {
		r.putNamed(name, k)
		r.named.Set(name, k)
	}
	if err := r.named.Flush(ctx); err != nil {
		return err
	}

	r.workers.Go(func() { r.named.Run(life) })
	r.workers.Go(func() {
		for change := range later {
			r.namedChanged(change)
		}
	})
	if r.node.Self.Home {
		r.workers.Go(func() { _ = r.named.Tidy(life) }) // the next start will do
	}
	return nil
}

func (r *Registry) namedChanged(change kept.Change) {
	r.putNamed(change.Name, change.Room)
	switch {
	case !r.node.Self.Home:
	case change.Room == nil:
		r.config.Engine.OnForget(change.Name)
	default:
		r.config.Engine.OnKeep(*change.Room)
	}
}

// putNamed gives the edge and the host a copy each, since both change theirs.
func (r *Registry) putNamed(name string, k *spec.Kept) {
	for _, put := range []func(string, *spec.Kept){r.PutNamed, r.host.PutNamed} {
		if k == nil {
			put(name, nil)
		} else {
			put(name, new(k.Clone()))
		}
	}
}
