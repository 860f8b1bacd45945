package room

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/sim"
)

const (
	listingTopic = "rooms"
	listEvery    = time.Second
	// listedFor is how long a room stays in the lobby after its node falls silent.
	listedFor = 3 * time.Second
)

// sentInfo is an [Info] between nodes, which have their own copies of the games.
type sentInfo struct {
	Info
	Game string
}

func sendInfo(info Info) sentInfo {
	sent := sentInfo{info, info.Game.Name}
	sent.Info.Game = nil
	return sent
}

func (h *Hub) receiveInfo(sent sentInfo) Info {
	// Nodes with different games are refused at the start.
	sent.Info.Game = h.game(sent.Game)
	if sent.Info.Game == nil {
		sent.Info.Game = &sim.Game{Name: sent.Game, TickRate: 1}
	}
	return sent.Info
}

// A listing is what every node knows of an open room.
type listing struct {
	Info    sentInfo
	Vacancy vacancy
	// Epoch is higher for each later holder of the room's name.
	Epoch   uint64
	Sitters []sitter `json:",omitempty"`
	Closed  bool     `json:",omitempty"`

	host  string
	heard time.Time
}

func (l listing) fresh() bool { return time.Since(l.heard) < listedFor }

// A sitter is a person with a seat. At is zero while they are away.
type sitter struct {
	ID int64
	At connection `json:",omitzero"`
}

// A bulletin has some of a host's rooms. A whole one ends a series that had them all,
// and Open names those.
type bulletin struct {
	Rooms []listing
	Whole bool
	Open  []string
}

// listings are the open rooms of the whole cluster, a moment late. Those of a silent
// node stay for a while, so that their players can be led back.
type listings struct {
	mu     *sync.Mutex
	byName map[string]listing
}

func newListings() listings { return listings{new(sync.Mutex), map[string]listing{}} }

func (ls listings) update(host string, b bulletin) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	now := time.Now()
	if b.Whole {
		slices.Sort(b.Open)
		maps.DeleteFunc(ls.byName, func(name string, l listing) bool {
			_, open := slices.BinarySearch(b.Open, name)
			return l.host == host && !open || now.Sub(l.heard) > returnWithin
		})
	}
	for _, l := range b.Rooms {
		switch name := l.Info.Name; {
		case l.Epoch < ls.byName[name].Epoch:
		case l.Closed:
			delete(ls.byName, name)
		default:
			l.host, l.heard = host, now
			ls.byName[name] = l
		}
	}
}

func (ls listings) get(name string) listing {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	return ls.byName[name]
}

func (ls listings) has(name string) bool { return ls.get(name).fresh() }

// open returns those that are fresh.
func (ls listings) open() []listing {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(ls.byName)), func(l listing) bool { return !l.fresh() })
}

// seatOf finds where a person sits.
func (ls listings) seatOf(id int64) (at listing, who sitter, found bool) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	for _, l := range ls.byName {
		if i := slices.IndexFunc(l.Sitters, func(s sitter) bool { return s.ID == id }); i >= 0 && l.heard.After(at.heard) {
			at, who, found = l, l.Sitters[i], true
		}
	}
	return at, who, found
}

// roomsOf names every room that lists a person as sitting in it.
func (ls listings) roomsOf(id int64) (names []string) {
	for _, l := range ls.open() {
		if slices.ContainsFunc(l.Sitters, func(s sitter) bool { return s.ID == id }) {
			names = append(names, l.Info.Name)
		}
	}
	return names
}

// loads gives the work of each host, counting a room as two players.
func (ls listings) loads() map[string]int {
	loads := map[string]int{}
	for _, l := range ls.open() {
		loads[l.host] += 2 + l.Info.Players + l.Info.Watchers
	}
	return loads
}

// listing needs the room's lock.
func (r *room) listing() listing {
	l := listing{Info: sendInfo(r.info()), Vacancy: r.vacancy(), Epoch: r.tenure.epoch, Closed: r.closed}
	for p := range r.everyone {
		if p.member != nil {
			l.Sitters = append(l.Sitters, sitter{p.id, p.member.proxy.connection})
		} else if p.away() {
			l.Sitters = append(l.Sitters, sitter{ID: p.id})
		}
	}
	return l
}
