package accounts

import (
	"log/slog"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/online"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/store"
)

const (
	// linger is how long a record outlasts its last use, at least. By then its changes are stored.
	linger     = 2 * time.Minute
	sweepEvery = 30 * time.Second
)

// A Directory is the people of one server.
type Directory struct {
	// Opens reports whether a device gets its account into the server by itself.
	Opens func(store.Device) bool
	// MuteNotice words a mute for its player.
	MuteNotice func(Mute) string
	// Elsewhere is who is on the other nodes of a cluster.
	Elsewhere *online.List

	hub    *hub.Hub
	store  repository.Store
	log    *slog.Logger
	node   *cluster.Node
	orders orders
	// troubledAt is when changes last had to wait to be stored. Only tick uses it.
	troubledAt time.Time
	// naming keeps two guests from taking one name at once.
	naming sync.Mutex

	// mu is never held over a call to the hub, whose rooms call back.
	mu                   sync.Mutex
	records              map[int64]*Record // by [room.Person.ID]
	present              map[*Presence]struct{}
	claims               map[string]claim // by the key of a name
	arrivals, lastSerial int64
}

// New returns a directory with nobody online. The node is nil on a single server.
func New(hub *hub.Hub, db repository.Store, node *cluster.Node, log *slog.Logger) *Directory {
	d := &Directory{
		Elsewhere: online.New(node), hub: hub, store: db, node: node, log: log,
		records: map[int64]*Record{}, present: map[*Presence]struct{}{}, claims: map[string]claim{},
	}
	d.declareOrders()
	return d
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
	ignored := r.load(stored)
	d.mu.Unlock()
	for _, p := range present {
		for _, id := range ignored {
			p.Ignore(id, r.Ignores(id))
		}
		r.applyIgnored(p, true)
	}
	d.silence(r)
	return r
}

// standIn returns a person's record, which may have only what other nodes have told.
func (d *Directory) standIn(id int64) *Record {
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
	maps.DeleteFunc(d.records, func(_ int64, r *Record) bool {
		return len(r.present) == 0 && time.Since(r.usedAt) > linger && (stored || r.Guest()) &&
			r.Usage.Refilled() && !d.ignoresAGuest(r) && !d.isElsewhere(r.ID)
	})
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

// IsOnline reports whether a person is connected to any node.
func (d *Directory) IsOnline(id int64) bool { return len(d.Connections(id)) > 0 || d.isElsewhere(id) }

func (d *Directory) onlineAs(id int64) (room.Person, bool) {
	if here := d.Connections(id); len(here) > 0 {
		return here[0].Person(), true
	}
	person, nodes := d.Elsewhere.Find(id)
	return person, len(nodes) > 0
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
