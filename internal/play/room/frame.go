package room

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/gametext"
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
	Players   sim.BySeat[Player]
	// TeamPoints is indexed by [sim.Team].
	TeamPoints [3]int
	// Result is nil outside the results. It stays the same while they are shown,
	// whoever comes or goes. Stakes has the rating of each of its standings.
	Result *round.Result
	Stakes []rating.Stake
	// Next is empty during a countdown or a round.
	Next Sequel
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
	// lasting is for [PerRound], and is nil unless the frame is everyone's.
	lasting *sync.Map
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

func (f *Frame) nameOf(seat sim.Seat) string { return f.Players[seat].Name }

// complete adds what the game does not know to a seat's frame, or to everyone's.
func (r *room) complete(frame *Frame, s *stage, viewer sim.Seat) {
	frame.Room, frame.Tick, frame.Round, frame.Panel = r.info(), r.tick, r.number, r.currentPanel()
	_, frame.TicksLeft = r.shownPhase()
	frame.TeamPoints, frame.Result, frame.Stakes, frame.Next = s.TeamPoints(), s.result, nil, r.sequel()
	if s.result != nil {
		frame.Stakes = *s.stakes.Load()
	}
	for p := range r.everyone {
		shown := &frame.Players[p.seat]
		*shown = Player{Party: p.party(), Ready: p.ready, Away: p.away(), Benched: p.benched, Ack: p.ack, AckTicks: p.ackTicks}
		if p.member != nil {
			shown.Latency = p.member.Latency()
		}
		if s.lineup[p.seat].Player != p.occupant().Player {
			frame.Scores[p.seat] = sim.Score{} // it belongs to whoever sat here before
			continue
		}
		standing := s.Standing(p.seat)
		if s.result != nil {
			if i := s.result.Find(p.id, p.seat); i >= 0 {
				standing = s.result.Standings[i]
			} else {
				standing.Place = 0
			}
		}
		shown.Kills, shown.Deaths, shown.Place, shown.Won = standing.Kills, standing.Deaths, standing.Place, standing.Won
	}
	gametext.Labels(&frame.Scene, frame.nameOf)
	frame.Turn = nil
	if viewer != sim.Nobody && s.Asks() {
		frame.Turn = gametext.Turn(r.players[viewer].turn, frame.nameOf)
	} else if s.Asks() {
		frame.Turn = new(round.Turn)
	}
}
