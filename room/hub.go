package room

import (
	"cmp"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// Config is what a [Hub] needs. Only Games is required.
type Config struct {
	// Games lists what can be played. The first is the default.
	Games []sim.Game
	// MaxRooms limits the number of rooms, unless it is zero.
	MaxRooms int
	Log      *slog.Logger
	// OnKill and OnResult receive what should be stored. They must not block,
	// or call the hub.
	OnKill   func(Kill)
	OnResult func(Result)
	// OnTick is told how late each tick of each room began, and how long it took.
	OnTick func(late, took time.Duration)
}

// A Hub is all the rooms of a server, and the lobby between them.
type Hub struct {
	config  Config
	running sync.WaitGroup

	mu        sync.Mutex
	rooms     map[string]*room
	members   map[*Member]struct{}
	seated    map[int64]*player // by Person.ID
	history   history           // the lobby's
	lastMatch int64
	// drained is nil until Drain, and is closed when the last round has ended.
	drained  chan struct{}
	farewell string // set by Close
}

// NewHub returns a hub with no rooms. It starts no goroutine until one is made.
func NewHub(config Config) *Hub {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	if config.OnKill == nil {
		config.OnKill = func(Kill) {}
	}
	if config.OnResult == nil {
		config.OnResult = func(Result) {}
	}
	if config.OnTick == nil {
		config.OnTick = func(_, _ time.Duration) {}
	}
	return &Hub{
		config:  config,
		rooms:   map[string]*room{},
		members: map[*Member]struct{}{},
		seated:  map[int64]*player{},
	}
}

// Games returns what can be played. The caller must not change it.
func (h *Hub) Games() []sim.Game { return h.config.Games }

// Info describes a room at one moment.
type Info struct {
	Name string
	Game *sim.Game
	// Listed rooms are public: quick match fills them, and they move ratings.
	Listed bool
	Mode   sim.Mode
	// Map is the one in play.
	Map       string
	Bots      sim.Level
	Seats     int
	RoundTime time.Duration
	// Players leaves out the built-in bots.
	Players, Watchers int
	Phase             Phase
	// TimeLeft is what remains of the phase. It is zero while waiting.
	TimeLeft time.Duration
	// TickTook and TickLate are recent averages.
	TickTook, TickLate time.Duration
}

// Rooms describes every room, unlisted ones too, fullest first.
func (h *Hub) Rooms() []Info {
	h.mu.Lock()
	rooms := make([]Info, 0, len(h.rooms))
	for _, r := range h.rooms {
		rooms = append(rooms, r.info())
	}
	h.mu.Unlock()
	slices.SortFunc(rooms, func(a, b Info) int {
		return cmp.Or(b.Players-a.Players, cmp.Compare(a.Name, b.Name))
	})
	return rooms
}

// Rename changes a person's name wherever they are.
func (h *Hub) Rename(id int64, name string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if p := h.seated[id]; p != nil {
		p.Name = name
	}
	for m := range h.members {
		if m.person.ID == id {
			m.person.Name = name
			m.push(Event{Kind: Renamed, Text: name})
		}
	}
}

// Dismiss closes every connection of a person, with a reason, and gives up
// their seat, even one that was being kept for them.
func (h *Hub) Dismiss(id int64, code, reason string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for m := range h.members {
		if m.person.ID == id {
			m.dismiss(code, reason)
		}
	}
	if p := h.seated[id]; p != nil {
		p.room.release(p)
	}
}
