package engine

import (
	"cmp"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/named"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/play/ticks"
	"github.com/hovershell/hovershell/internal/transport/quota"
	"github.com/hovershell/hovershell/sim"
)

// Config is what an [Engine] needs. Only Games is required.
type Config struct {
	// Games lists what can be played. The first is the default.
	Games []sim.Game
	// MaxRooms limits the number of rooms, unless it is zero.
	MaxRooms int
	Log      *slog.Logger
	// Record gives each result a recording, but for a long round that finds no room in Recordings.
	Record     bool
	Recordings *quota.Pool
	// OnKeep and OnForget receive the named rooms that should outlast the process,
	// for [Engine.Remember]. Calls may overlap, and must not block or call the engine.
	OnKeep   func(spec.Kept)
	OnForget func(name string)
	// OnTick is told how late each tick of each room began, and how long it took.
	OnTick func(late, took time.Duration)
	// TickGroup is how many rooms tick together. By default it is [DrawnGroup].
	TickGroup int

	// Keeper saves the rooms and passes on their reports. By default no room is saved,
	// and reports go straight to OnKill and OnResult, as for a [room.Recorder].
	Keeper   Keeper
	OnKill   func(room.Kill)
	OnResult func(room.Result)

	// Peers are the other engines of the server. By default there are none.
	Peers Peers
	// Node and Region go in each [room.Info]. Number, from 0 to 1023, keeps this engine's IDs apart from its peers'.
	Node, Region string
	Number       int
}

// A group of rooms takes a few milliseconds either way: in a process that does not
// draw them too, each is done in a quarter of the time.
const (
	DrawnGroup   = 8
	UndrawnGroup = 32
)

// An Engine is the rooms that one process runs. It is a [room.Registry].
//
// Locks are taken in this order: the engine's, one room's, a member's.
type Engine struct {
	*room.Catalog
	config   Config
	running  sync.WaitGroup
	clock    ticks.Clock
	ids      ids
	draining atomic.Bool
	// inputEpochs starts at random, so that one from another engine is seldom taken for this one's.
	inputEpochs atomic.Uint32

	// mu is held for any change to who is where.
	mu    sync.Mutex
	rooms directory
	// While one of the named rooms is open, its room's lock guards it.
	named    *named.Rooms
	people   presence
	drained  chan struct{} // closed when the last round of a drain has ended
	farewell string        // set by Close
}

// New returns an engine with no rooms. It starts no goroutine until one is made.
func New(config Config) *Engine {
	config = config.WithDefaults()
	e := &Engine{
		Catalog: room.NewCatalog(config.Games), config: config, rooms: directory{}, people: presence{}, drained: make(chan struct{}),
		clock: ticks.Clock{GroupSize: cmp.Or(config.TickGroup, DrawnGroup)}, ids: ids{number: int64(config.Number)},
	}
	e.named = named.New(named.Hooks{Keep: config.OnKeep, Forget: config.OnForget, IsOpen: e.isOpen, Log: config.Log})
	e.inputEpochs.Store(rand.Uint32())
	return e
}

// WithDefaults fills in what was left out.
func (config Config) WithDefaults() Config {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	if config.OnTick == nil {
		config.OnTick = func(_, _ time.Duration) {}
	}
	if config.OnKeep == nil || config.OnForget == nil {
		config.OnKeep, config.OnForget = func(spec.Kept) {}, func(string) {}
	}
	if config.Keeper == nil {
		config.Keeper = unsaved{recorder: &room.Recorder{OnKill: config.OnKill, OnResult: config.OnResult}}
	}
	if config.Peers == nil {
		config.Peers = noPeers{}
	}
	return config
}

// Rooms is [room.Directory.Rooms].
func (e *Engine) Rooms() []room.Info {
	e.mu.Lock()
	rooms := make([]room.Info, 0, len(e.rooms))
	for _, r := range e.rooms {
		rooms = append(rooms, r.describe())
	}
	for name, k := range e.named.Permanent() {
		if e.rooms[name] == nil {
			rooms = append(rooms, e.DescribeClosed(k))
		}
	}
	e.mu.Unlock()
	room.SortFullestFirst(rooms)
	return rooms
}

// isOpen reports whether a room is open here, or at a peer.
func (e *Engine) isOpen(name string) bool { return e.rooms[name] != nil || e.config.Peers.IsOpen(name) }

// ids are those of rounds and of named rooms.
type ids struct {
	number int64

	mu   sync.Mutex
	last int64
}

// next counts up from the time in microseconds, which keeps IDs apart across restarts
// with no help from a database. Its last ten bits are the engine's number.
func (ids *ids) next() int64 {
	ids.mu.Lock()
	defer ids.mu.Unlock()
	ids.last = max(ids.last+1, time.Now().UnixMicro())
	ids.last += (ids.number - ids.last) & 1023
	return ids.last
}
