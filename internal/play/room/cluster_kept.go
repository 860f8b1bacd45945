package room

import (
	"context"
	"maps"

	"github.com/hovershell/hovershell/internal/cluster/kept"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// followKept gives this node's hubs a copy of the named rooms, and keeps it fresh.
// The home node adds those that only its database has, and stores the others.
func (n *node) followKept(ctx context.Context) error {
	sofar, later, err := n.kept.Watch(n.life)
	if err != nil {
		return err
	}
	front := n.edge.hub
	front.mu.Lock()
	remembered := maps.Clone(front.kept)
	front.mu.Unlock()
	for _, change := range sofar {
		// The database is ahead if its server has run by itself since.
		if k := remembered[change.Name]; k == nil || !k.Used.After(change.Time) || change.Room != nil && !k.Used.After(change.Room.Used) {
			delete(remembered, change.Name)
			n.keptChanged(change)
		}
	}
	for name, k := range remembered {
		n.kept.Set(name, new(k.Clone()))
	}
	if err := n.kept.Flush(ctx); err != nil {
		return err
	}
	n.workers.Go(func() { n.kept.Run(n.life) })
	n.workers.Go(func() {
		for change := range later {
			n.keptChanged(change)
		}
	})
	if n.Self.Home {
		n.workers.Go(func() { _ = n.kept.Tidy(n.life) }) // the next start will do
	}
	return nil
}

func (n *node) keptChanged(change kept.Change) {
	for _, h := range n.hubs() {
		h.copyKept(change.Name, change.Room)
	}
	switch {
	case !n.Self.Home:
	case change.Room == nil:
		n.config.OnForget(change.Name)
	default:
		n.config.OnKeep(change.Room.Clone())
	}
}

// copyKept takes the cluster's word for a named room, unless it is open in this hub.
func (h *Hub) copyKept(name string, k *spec.Kept) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rooms[name] == nil {
		h.setKept(name, k)
	}
}

func (h *Hub) setKept(name string, k *spec.Kept) {
	delete(h.kept, name)
	delete(h.standing, name)
	if k == nil {
		return
	}
	h.kept[name] = new(k.Clone())
	if k.Standing() {
		h.standing[name] = h.kept[name]
	}
}

// keepClosed leaves a room that is open to the node that runs it.
func (n *node) keepClosed(k spec.Kept) {
	if n.kept != nil && !n.listings.has(k.Name) {
		n.kept.Set(k.Name, &k)
	}
}

func (n *node) forgetClosed(name string) {
	if n.kept == nil { // it expired while the home node was stopped
		n.config.OnForget(name)
	} else if !n.listings.has(name) {
		n.kept.Set(name, nil)
	}
}
