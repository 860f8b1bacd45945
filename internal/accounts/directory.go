package accounts

import (
	"log/slog"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/records"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/store"
)

// linger is how long a record outlasts its last use. By then its budgets have
// refilled and its changes are stored, so coming back neither gains nor loses.
const linger = 2 * time.Minute

// A Directory is the people of one server.
type Directory struct {
	// Opens reports whether a device gets its account into the server by itself.
	Opens func(store.Device) bool

	hub   *room.Hub
	store records.Store
	log   *slog.Logger
	// naming keeps two guests from taking one name at once.
	naming sync.Mutex

	// mu is never held over a call to the hub, whose rooms call back.
	mu        sync.Mutex
	records   map[int64]*Record // by [room.Person.ID]
	present   map[*Presence]struct{}
	lastGuest int64
	sweepAt   int
}

// New returns a directory with nobody online.
func New(hub *room.Hub, db records.Store, log *slog.Logger) *Directory {
	return &Directory{hub: hub, store: db, log: log, records: map[int64]*Record{}, present: map[*Presence]struct{}{}}
}

// Record returns the one record of an account. What was stored counts only if
// there is no record yet, since a record is never older.
func (d *Directory) Record(stored store.Account) *Record {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.records[stored.ID] == nil {
		d.sweep()
		d.records[stored.ID] = newRecord(d.store, stored)
	}
	record := d.records[stored.ID]
	record.usedAt = time.Now()
	return record
}

// sweep forgets idle records each time their number doubles, which needs no
// timer. While the database is down, a record is all that holds a change.
// So it is, at any time, for the ignoring of a guest.
func (d *Directory) sweep() {
	if len(d.records) < d.sweepAt {
		return
	}
	stored := d.store.Health() == nil
	maps.DeleteFunc(d.records, func(_ int64, r *Record) bool {
		return len(r.present) == 0 && time.Since(r.usedAt) > linger && (stored || r.Guest()) && !d.ignoresAGuest(r)
	})
	d.sweepAt = 2*len(d.records) + 64
}

// Everyone returns all the connections, in no order.
func (d *Directory) Everyone() []*Presence {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Keys(d.present))
}

// Count returns the number of connections.
func (d *Directory) Count() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.present)
}

// Connections returns those of one person.
func (d *Directory) Connections(id int64) []*Presence {
	d.mu.Lock()
	defer d.mu.Unlock()
	if record := d.records[id]; record != nil {
		return slices.Clone(record.present)
	}
	return nil
}

// LastAddress returns where a person last connected from, if that was lately.
func (d *Directory) LastAddress(id int64) (netip.Addr, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if record := d.records[id]; record != nil {
		return record.addr, record.addr.IsValid()
	}
	return netip.Addr{}, false
}
