package host

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
)

// checkListingsEvery is how often every room is compared with its listing. Few then differ.
const checkListingsEvery = time.Second

// A lister has the names of the rooms whose listings may be out of date.
type lister struct {
	wake chan struct{}
	// listing keeps an older listing from overtaking a newer one.
	listing sync.Mutex

	mu      sync.Mutex
	changed map[string]bool
}

func (l *lister) add(names ...string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, name := range names {
		l.changed[name] = true
	}
	retry.Signal(l.wake)
}

func (l *lister) take() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	names := slices.Collect(maps.Keys(l.changed))
	clear(l.changed)
	return names
}

func (h *Host) listRooms() {
	ticker := time.NewTicker(checkListingsEvery)
	defer ticker.Stop()
	for {
		select {
		case <-h.node.Life.Done():
			return
		case <-ticker.C:
			h.mu.Lock()
			names := slices.Collect(maps.Keys(h.leases))
			h.mu.Unlock()
			h.lister.add(names...)
		case <-h.lister.wake:
			h.listChanged()
		}
	}
}

// listChanged takes rooms' locks. It says nothing once the node has stopped, so that its
// listings lead players back to the rooms that it left.
func (h *Host) listChanged() {
	h.lister.listing.Lock()
	defer h.lister.listing.Unlock()
	for _, name := range h.lister.take() {
		switch listing, open := h.listing(name); {
		case h.stopped.Load():
		case open:
			h.node.Listings.Publish(listing)
		default:
			h.node.Listings.Withdraw(name)
		}
	}
	h.node.Listings.Flush()
}

func (h *Host) listing(name string) (listing wire.Listing, open bool) {
	l := h.lease(name)
	if l == nil || !l.isOpen() {
		return listing, false
	}
	local, open := l.room.Listing()
	listing = wire.Listing{Vacancy: local.Vacancy, Time: time.Now(), Epoch: l.epoch}
	for _, p := range local.Players {
		listing.Players = append(listing.Players, wire.ListedPlayer{ID: p.ID, At: connectionOf(p.Client)})
	}
	return listing, open
}
