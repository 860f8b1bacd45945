package accounts

import (
	"net/netip"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/repository"
)

// A Record is what the connections of one person share. A guest has one too,
// which is not stored.
type Record struct {
	// ID is the person's in the hub.
	ID int64
	// Usage is what the person has taken from their budgets.
	Usage limits.Usage

	store repository.Store
	peers Peers

	// These are guarded by the directory's lock.
	present []*Presence
	usedAt  time.Time
	addr    netip.Addr
	// loaded is false until it has what is stored, and again after [Directory.MarkStale].
	loaded bool

	mu       sync.Mutex
	settings map[string]string
	ignored  map[int64]bool
	mute     Mute
}

func (d *Directory) newRecord(id int64) *Record {
	r := &Record{ID: id, store: d.store, peers: d.peers, settings: map[string]string{}, ignored: map[int64]bool{}}
	d.peers.Track(r)
	return r
}

// Guest reports whether the person has no account.
func (r *Record) Guest() bool { return r.ID < 0 }
