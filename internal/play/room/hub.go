package room

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/play/ticks"
	"github.com/hovershell/hovershell/sim"
)

// Config is what a [Hub] needs. Only Games is required.
type Config struct {
	// Games lists what can be played. The first is the default.
	Games []sim.Game
	// MaxRooms limits the number of rooms, unless it is zero.
	MaxRooms int
	Log      *slog.Logger
	// OnKill and OnResult receive what should be stored, one call at a time. They
	// must not block, or call the hub.
	OnKill   func(Kill)
	OnResult func(Result)
	// Record gives each result a recording.
	Record bool
	// OnKeep and OnForget receive the named rooms that should outlast the process,
	// for [Hub.Remember]. Calls may overlap, and must not block or call the hub.
	OnKeep   func(spec.Kept)
	OnForget func(name string)
	// OnTick is told how late each tick of each room began, and how long it took.
	OnTick func(late, took time.Duration)
	// Late, if set, reports that the server is past its limit. Spectators are then
	// woken for one frame in three.
	Late func() bool

	// Cluster joins the hub with those of other nodes, once it has had [Hub.Start].
	// OnKill, OnResult, OnKeep and OnForget are then called on the home node alone, for
	// every room and perhaps more than once. Stored waits until all that they were given is safe.
	Cluster *cluster.Node
	Stored  func(context.Context) error
	// OnRemoteTick is told how late some ticks of other nodes' rooms were shown here.
	OnRemoteTick func(late time.Duration)
}

// A Hub is all the rooms of a server, and the lobby between them.
//
// Locks are taken in this order: the hub's, one room's, the lobby's, a member's.
type Hub struct {
	config   Config
	games    atomic.Pointer[[]sim.Game]
	running  sync.WaitGroup
	clock    ticks.Clock
	lobby    lobby
	reporter reporter
	draining atomic.Bool
	// In a cluster, one of these is set. See [node].
	edge *edge
	host *host

	// mu is held for any change to who is where.
	mu    sync.Mutex
	rooms directory
	// kept has the named rooms, open or not, and standing those of them that are
	// listed. While one is open, its room's lock guards it.
	kept, standing map[string]*spec.Kept
	people         presence
	drained        chan struct{} // closed when the last round of a drain has ended
	farewell       string        // set by Close
	// following is set while the hub repeats what another in its cluster has done.
	following bool
}

// NewHub returns a hub with no rooms. It starts no goroutine until one is made.
func NewHub(config Config) *Hub {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	if config.OnTick == nil {
		config.OnTick = func(_, _ time.Duration) {}
	}
	if config.OnKeep == nil || config.OnForget == nil {
		config.OnKeep, config.OnForget = func(spec.Kept) {}, func(string) {}
	}
	h := &Hub{
		config: config, rooms: directory{}, people: presence{}, drained: make(chan struct{}),
		kept: map[string]*spec.Kept{}, standing: map[string]*spec.Kept{},
		clock:    ticks.Clock{GroupSize: drawnGroup},
		lobby:    lobby{members: map[*Member]struct{}{}},
		reporter: reporter{onKill: config.OnKill, onResult: config.OnResult},
	}
	h.SetGames(config.Games)
	if config.Cluster != nil {
		h.edge = newNode(h).edge
	}
	return h
}

// Games returns what can be played. The caller must not change it.
func (h *Hub) Games() []sim.Game { return *h.games.Load() }

// Rooms describes every open room, unlisted ones too, and the standing ones, fullest first.
func (h *Hub) Rooms() []Info {
	h.mu.Lock()
	rooms := make([]Info, 0, len(h.rooms))
	for _, r := range h.rooms {
		rooms = append(rooms, r.describe())
	}
	if h.edge != nil {
		rooms = h.edge.rooms()
	}
	for name, k := range h.standing {
		if h.rooms[name] == nil && (h.edge == nil || !h.edge.node.listings.has(name)) {
			rooms = append(rooms, h.describeClosed(k))
		}
	}
	h.mu.Unlock()
	slices.SortFunc(rooms, func(a, b Info) int {
		return cmp.Or(b.Players-a.Players, cmp.Compare(a.Name, b.Name))
	})
	return rooms
}

// Dismiss closes every connection of a person, with a reason, and gives up
// their seat, even one that was being kept for them.
func (h *Hub) Dismiss(id int64, code, reason string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.spread(news{Dismissed: &dismissal{id, code, reason}})
	h.dismissPerson(dismissal{id, code, reason})
}

func (h *Hub) dismissPerson(d dismissal) {
	who := h.people[d.ID]
	if who == nil {
		return
	}
	for _, m := range slices.Clone(who.members) {
		m.dismiss(d.Code, d.Reason)
	}
	if p := who.player; p != nil {
		p.room.release(p)
		p.room.settle()
	}
}
