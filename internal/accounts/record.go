package accounts

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/limits"
	"github.com/hovershell/hovershell/internal/records"
	"github.com/hovershell/hovershell/store"
)

// A Record is what the connections of one person share. A guest has one too,
// which is not stored.
type Record struct {
	// ID is the person's in the hub.
	ID int64
	// Usage is what the person has taken from their budgets.
	Usage limits.Usage

	store records.Store

	// These are guarded by the directory's lock.
	present []*Presence
	usedAt  time.Time
	addr    netip.Addr

	mu       sync.Mutex
	settings map[string]string
	ignored  map[int64]bool
	mute     Mute
}

func newRecord(db records.Store, stored store.Account) *Record {
	r := &Record{ID: stored.ID, store: db, settings: map[string]string{}, ignored: map[int64]bool{}, mute: Mute{stored.MutedUntil, stored.MuteReason}}
	maps.Copy(r.settings, stored.Settings)
	for id := range stored.Ignored {
		r.ignored[id] = true
	}
	return r
}

// Guest reports whether the person has no account.
func (r *Record) Guest() bool { return r.ID < 0 }
