package router

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/replica"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
)

const (
	// refreshEvery bounds the age of a listing's tick times, which never stop changing.
	refreshEvery = 30 * time.Second
	// maxDrift is how far a listing's clocks may be from its room's.
	maxDrift = time.Second
)

// A Listing is an open room, on the node that listed it last.
type Listing struct {
	wire.Listing
	Host string
	// Live is false once that node has fallen silent. Its rooms stay for a while, so that their players can be led back.
	Live bool
}

// Seats reports whether a person has a seat, and through which connection.
func (l *Listing) Seats(id int64) (at wire.Connection, seated bool) {
	i := slices.IndexFunc(l.Players, func(p wire.ListedPlayer) bool { return p.ID == id })
	if i < 0 {
		return at, false
	}
	return l.Players[i].At, true
}

// Listings are the open rooms of the whole cluster, a moment late.
type Listings struct {
	self   string
	shared *replica.Map[string, wire.Listing]

	// byName has each room once, though two nodes list one that has just moved.
	mu     sync.Mutex
	byName map[string]*Listing
}

func openListings(life context.Context, node *cluster.Node) (_ *Listings, err error) {
	ls := &Listings{self: node.Self.ID, byName: map[string]*Listing{}}
	ls.shared, err = replica.Open(life, node, wire.OpenRooms, replica.Options[string, wire.Listing]{Keep: room.KeptAfterRestart, Changed: ls.changed})
	return ls, err
}

func (ls *Listings) changed(host, name string, now *wire.Listing) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	switch known := ls.byName[name]; {
	case now != nil && (known == nil || now.Epoch >= known.Epoch):
		ls.byName[name] = &Listing{Listing: *now, Host: host}
	case now == nil && known != nil && known.Host == host:
		delete(ls.byName, name)
	}
}

// Publish lists one of this node's rooms, unless the other nodes can work out as much from its last listing.
func (ls *Listings) Publish(now wire.Listing) {
	now.Info.Game = nil // each node has its own
	if last, listed := ls.shared.Get(ls.self, now.Info.Name); !listed || !stillHolds(last, now) {
		ls.shared.Set(now.Info.Name, now)
	}
}

// Withdraw unlists one of this node's rooms.
func (ls *Listings) Withdraw(name string) { ls.shared.Delete(name) }

// Flush sends what was published at once.
func (ls *Listings) Flush() { ls.shared.Flush() }

func stillHolds(last, now wire.Listing) bool {
	age, expected := now.Time.Sub(last.Time), advance(last, now.Time)
	if age >= refreshEvery || (expected.Info.TimeLeft-now.Info.TimeLeft).Abs() > maxDrift || (expected.Info.ResumesIn-now.Info.ResumesIn).Abs() > maxDrift {
		return false
	}
	was := &last.Info
	now.Time, now.Info.TimeLeft, now.Info.ResumesIn, now.Info.TickTook, now.Info.TickLate = last.Time, was.TimeLeft, was.ResumesIn, was.TickTook, was.TickLate
	return reflect.DeepEqual(last, now)
}

// advance runs a listing's clocks on to a time. Nodes whose own clocks disagree
// show a room's time left wrong by as much, and nothing else depends on it.
func advance(l wire.Listing, to time.Time) wire.Listing {
	passed := max(0, to.Sub(l.Time))
	if l.Info.Phase != room.Waiting {
		l.Info.TimeLeft = max(0, l.Info.TimeLeft-passed)
	}
	l.Info.ResumesIn = max(0, l.Info.ResumesIn-passed)
	return l
}

// find returns the listings that match, as they are now.
func (ls *Listings) find(matches func(*Listing) bool) (found []Listing) {
	ls.mu.Lock()
	for _, l := range ls.byName {
		if matches(l) {
			found = append(found, *l)
		}
	}
	ls.mu.Unlock()
	now := time.Now()
	for i, l := range found {
		found[i].Listing, found[i].Live = advance(l.Listing, now), ls.shared.Live(l.Host)
	}
	return found
}

// Get returns a room that is live.
func (ls *Listings) Get(name string) (_ Listing, open bool) {
	ls.mu.Lock()
	l := ls.byName[name]
	ls.mu.Unlock()
	if l == nil || !ls.shared.Live(l.Host) {
		return Listing{}, false
	}
	return Listing{advance(l.Listing, time.Now()), l.Host, true}, true
}

// Host returns the node of a room that is live, or nothing.
func (ls *Listings) Host(name string) string {
	l, _ := ls.Get(name)
	return l.Host
}

// Has reports whether a room is live.
func (ls *Listings) Has(name string) bool { return ls.Host(name) != "" }

// Open returns the rooms that are live.
func (ls *Listings) Open() []Listing {
	return slices.DeleteFunc(ls.find(func(*Listing) bool { return true }), func(l Listing) bool { return !l.Live })
}

// RoomsOf returns every room that lists a person as seated, the likeliest first.
func (ls *Listings) RoomsOf(id int64) []Listing {
	rooms := ls.find(func(l *Listing) bool {
		_, seated := l.Seats(id)
		return seated
	})
	slices.SortFunc(rooms, func(a, b Listing) int {
		switch {
		case a.Live == b.Live:
			return b.Time.Compare(a.Time)
		case a.Live:
			return -1
		}
		return 1
	})
	return rooms
}

// SeatOf returns the first of [Listings.RoomsOf].
func (ls *Listings) SeatOf(id int64) (_ Listing, seated bool) {
	if rooms := ls.RoomsOf(id); len(rooms) > 0 {
		return rooms[0], true
	}
	return Listing{}, false
}

// loads gives the work of each host, counting a room as two players.
func (ls *Listings) loads() map[string]int {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	loads := map[string]int{}
	for _, l := range ls.byName {
		loads[l.Host] += 2 + l.Info.Players + l.Info.Watchers
	}
	return loads
}
