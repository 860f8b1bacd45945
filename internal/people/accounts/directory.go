package accounts

import (
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/store"
)

const (
	// Linger is how long a record outlasts its last use, at least. By then its changes are stored.
	Linger     = 2 * time.Minute
	sweepEvery = 30 * time.Second
)

// A Directory is the people of one server.
type Directory struct {
	// Opens reports whether a device gets its account into the server by itself.
	Opens func(store.Device) bool
	// MuteNotice words a mute for its player.
	MuteNotice func(Mute) string

	hub   *hub.Hub
	store repository.Store
	log   *slog.Logger
	peers Peers
	// naming keeps two guests from taking one name at once.
	naming sync.Mutex

	// mu is never held over a call to the hub, whose rooms call back.
	mu       sync.Mutex
	records  map[int64]*Record // by [room.Person.ID]
	present  map[*Presence]struct{}
	arrivals int64
}

// New returns a directory with nobody online.
func New(hub *hub.Hub, db repository.Store, peers Peers, log *slog.Logger) *Directory {
	return &Directory{hub: hub, store: db, peers: peers, log: log, records: map[int64]*Record{}, present: map[*Presence]struct{}{}}
}

// Record returns the one record of an account. What was stored counts only if the
// record has not read it yet, since a record is never older.
func (d *Directory) Record(stored store.Account) *Record {
	d.mu.Lock()
	r := d.record(stored.ID)
	if r.loaded {
		d.mu.Unlock()
		return r
	}
	r.loaded = true
	present := slices.Clone(r.present)
	defer d.watchMutes(present)()
	settings := r.Settings()
	ignored := r.load(stored)
	d.mu.Unlock()
	d.announceSettingsSince(r, settings)
	for _, p := range present {
		for _, id := range ignored {
			p.Ignore(id, r.Ignores(id))
		}
		r.applyIgnored(p, true)
	}
	d.silence(r)
	return r
}

// RecordByID returns a person's record, which may have only what other processes have told.
func (d *Directory) RecordByID(id int64) *Record {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.record(id)
}

func (d *Directory) record(id int64) *Record {
	if d.records[id] == nil {
		if len(d.records) == 0 {
			time.AfterFunc(sweepEvery, d.sweep)
		}
		d.records[id] = d.newRecord(id)
	}
	d.records[id].usedAt = time.Now()
	return d.records[id]
}

// sweep forgets the records of those who would neither gain nor lose by coming back,
// and runs again while any are left. While the database is down, a record is all that
// holds a change. So it is, at any time, for the ignoring of a guest.
func (d *Directory) sweep() {
	stored := d.store.Health() == nil
	d.mu.Lock()
	defer d.mu.Unlock()
	for id, r := range d.records {
		idle := len(r.present) == 0 && time.Since(r.usedAt) > Linger
		if idle && (stored || r.Guest()) && r.Usage.Refilled() && !d.ignoresAGuest(r) && !d.isElsewhere(id) {
			delete(d.records, id)
			d.peers.Forget(r)
		}
	}
	if len(d.records) > 0 {
		time.AfterFunc(sweepEvery, d.sweep)
	}
}

// Everyone returns all the connections to this node, in no order.
func (d *Directory) Everyone() []*Presence {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Keys(d.present))
}

// Count returns the number of connections to this node.
func (d *Directory) Count() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.present)
}

// Connections returns those of one person to this node.
func (d *Directory) Connections(id int64) []*Presence {
	d.mu.Lock()
	defer d.mu.Unlock()
	if record := d.records[id]; record != nil {
		return slices.Clone(record.present)
	}
	return nil
}
