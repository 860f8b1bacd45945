package room

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// A Frame is a room after one tick. All who see the same get the same frame, so
// nobody may change it, or read it after [Frame.Release].
type Frame struct {
	sim.Scene
	// Room is the room as it was then, with its phase and the time left.
	Room Info
	// Tick rises for as long as the room lasts.
	Tick uint32
	// Round counts from 1. When it changes, the inputs in force were cleared.
	Round     int
	TicksLeft int
	// Run is zero unless the round counts for a board.
	Run     round.Run
	Players sim.BySeat[Player]
	// TeamPoints is indexed by [sim.Team].
	TeamPoints [3]int
	// Result is nil outside the results. It stays the same while they are shown,
	// whoever comes or goes. Stakes has the rating of each of its standings.
	Result *round.Result
	Stakes []rating.Stake
	// Next is empty during a countdown or a round.
	Next Next
	// Panel is the same pointer for as long as nothing in it changes.
	Panel *spec.Panel
	// Turn is what the viewer is being asked, if it has an ID. It is nil unless the
	// game is a [sim.Asker].
	Turn *round.Turn
	// StillSince is zero unless such a game is waiting. It is then the tick since
	// which only clocks and latencies have changed, and frames may be a second apart.
	StillSince uint32

	holders atomic.Int32
	mu      sync.Mutex
	shared  []interface{ forget() }
	// RoundCache is for [PerRound], and is nil unless the frame is everyone's.
	RoundCache *sync.Map
}

// HasPersonBesides reports whether anyone but the person with an ID is at a seat. Bots do not count.
func (f *Frame) HasPersonBesides(id int64) bool {
	for i := range f.Players {
		if p := &f.Players[i]; p.ID != 0 && p.ID != id && !p.Bot && !p.Away {
			return true
		}
	}
	return false
}

// Frames are a room's after one tick. Everyone's is at [sim.Nobody], and a seat has one
// of its own only if it has secrets or a question.
type Frames = sim.BySeat[*Frame]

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
