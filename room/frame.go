package room

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// A Phase is a stage in the life of a round.
type Phase string

// The phases, in order. Only a room without bots waits.
const (
	Waiting   Phase = "waiting"
	Countdown Phase = "countdown"
	Playing   Phase = "playing"
	Results   Phase = "results"
)

// A Frame is a room after one tick. Everyone in the room gets the same frame,
// so nobody may change it, or read it after [Frame.Release].
type Frame struct {
	sim.Scene
	// Room is the room as it was then, with its phase and the time left.
	Room Info
	// Tick rises for as long as the room lasts.
	Tick uint32
	// Round counts from 1. When it changes, the inputs in force were cleared.
	Round     int
	TicksLeft int
	Players   sim.BySeat[Player]
	// TeamPoints is indexed by [sim.Team].
	TeamPoints [3]int

	holders atomic.Int32
	mu      sync.Mutex
	shared  []interface{ forget() }
}

// A Player is a seat in a [Frame]. An empty seat has no name.
type Player struct {
	Party
	Kills, Deaths int
	// Place counts from 1, and is shared by equals and by a team. It is zero
	// for a player who is benched.
	Place int
	// Won is set in the results. In a draw nobody has won.
	Won   bool
	Ready bool
	// Away means that the connection dropped, and the seat is being kept.
	Away bool
	// Benched means that the player waits for the next round.
	Benched bool
	// Ack is the Seq of the last input applied, and AckTicks the number of
	// ticks for which it has been in force.
	Ack, AckTicks uint32
	Latency       time.Duration
}

type sharedValue[K comparable, V any] struct {
	key   K
	once  sync.Once
	value V
}

func (v *sharedValue[K, V]) forget() { *v = sharedValue[K, V]{key: v.key} }

// Shared returns a value that is derived from a frame, such as an encoding. It
// calls build once for each key, however many viewers ask. Build may call
// Shared with other keys.
func Shared[K comparable, V any](f *Frame, key K, build func() V) V {
	entry := sharedEntry[K, V](f, key)
	entry.once.Do(func() { entry.value = build() })
	return entry.value
}

func sharedEntry[K comparable, V any](f *Frame, key K) *sharedValue[K, V] {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, candidate := range f.shared {
		if entry, ok := candidate.(*sharedValue[K, V]); ok && entry.key == key {
			return entry
		}
	}
	entry := &sharedValue[K, V]{key: key}
	f.shared = append(f.shared, entry)
	return entry
}
