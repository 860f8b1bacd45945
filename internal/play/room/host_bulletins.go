package room

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
)

// maxListings keeps a bulletin well under the largest message that NATS takes.
const maxListings = 200

// A bulletinBoard has the rooms whose listings are out of date.
type bulletinBoard struct {
	wake chan struct{}
	// posting keeps bulletins in order.
	posting sync.Mutex

	mu      sync.Mutex
	changed map[*room]bool
}

// noteChange tells the cluster soon that a room's people or phase are not as they were.
func (r *room) noteChange() {
	if r.tenure == nil {
		return
	}
	r.tenure.urgent.Store(true)
	b := &r.hub.host.board
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.changed == nil {
		b.changed = map[*room]bool{}
	}
	b.changed[r] = true
	signal(b.wake)
}

func (h *host) postBulletins() {
	ticker := time.NewTicker(listEvery)
	defer ticker.Stop()
	for {
		select {
		case <-h.node.life.Done():
			return
		case <-ticker.C:
			h.announce(true)
		case <-h.board.wake:
			h.announce(false)
		}
	}
}

// announce needs to take the hub's lock, and rooms'.
func (h *host) announce(whole bool) {
	b := &h.board
	b.posting.Lock()
	defer b.posting.Unlock()
	b.mu.Lock()
	rooms := slices.Collect(maps.Keys(b.changed))
	b.changed = nil
	b.mu.Unlock()
	if whole {
		h.hub.mu.Lock()
		rooms = slices.Collect(maps.Values(h.hub.rooms))
		h.hub.mu.Unlock()
	}
	next := bulletin{}
	var open []string
	for _, r := range rooms {
		if len(next.Rooms) == maxListings {
			h.post(next)
			next = bulletin{}
		}
		r.mu.Lock()
		next.Rooms, open = append(next.Rooms, r.listing()), append(open, r.Name)
		r.mu.Unlock()
	}
	if whole {
		next.Whole, next.Open = true, open
	}
	if whole || len(rooms) > 0 {
		h.post(next)
	}
}

// post says nothing once the node has stopped, so that its listings lead players back to the rooms that it left.
func (h *host) post(b bulletin) {
	if !h.stopped.Load() {
		h.node.listings.update(h.node.Self.ID, b)
		cluster.Broadcast(h.node.Node, listingTopic, b)
	}
}
