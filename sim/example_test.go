package sim_test

import (
	"fmt"
	"time"

	"github.com/hovershell/hovershell/sim"
)

const trackLength = 6

// A sprint is a race along one row for each seat.
type sprint struct {
	joined   sim.BySeat[bool]
	distance sim.BySeat[int]
}

// Entry 0 is the background, and entries 1 and 2 are the seats.
var sprintPalette = []sim.Color{{Glyph: '.'}, sim.SeatColor(1, sim.NoTeam), sim.SeatColor(2, sim.NoTeam)}

func (s *sprint) Join(seat sim.Seat)  { s.joined[seat], s.distance[seat] = true, 0 }
func (s *sprint) Leave(seat sim.Seat) { s.joined[seat] = false }
func (s *sprint) Over() bool          { return max(s.distance[1], s.distance[2]) == trackLength }

func (s *sprint) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	for seat, input := range inputs {
		if s.joined[seat] && input.Move.X > 0 {
			s.distance[seat] = min(s.distance[seat]+1, trackLength)
		}
	}
	return nil
}

func (*sprint) Bot(sim.Seat, sim.Level) sim.Input { return sim.Input{Move: sim.Direction{X: 1}} }

func (s *sprint) Paint(scene *sim.Scene) {
	scene.Board.Reset(trackLength+1, 2, sprintPalette)
	for seat, joined := range s.joined {
		if joined {
			scene.Board.Set(s.distance[seat], seat-1, uint8(seat))
			scene.Scores[seat] = sim.Score{Points: s.distance[seat], Alive: true, X: s.distance[seat], Y: seat - 1}
		}
	}
}

// A whole game, played here as a room would play it: a bot races someone who
// presses nothing. To serve it, give it to package server.
func Example() {
	game := sim.Game{
		Name: "sprint", Summary: "Run to the right",
		TickRate: 10, Seats: 2, FillTo: 2, RoundTime: time.Minute,
		Modes:    []sim.Mode{{Name: "race", Goal: "First to the edge wins"}},
		Controls: sim.Turns(),
		New:      func(sim.Settings) sim.Match { return new(sprint) },
	}

	match := game.New(sim.Settings{Mode: game.Modes[0]})
	match.Join(1)
	match.Join(2)
	for !match.Over() {
		match.Step(&sim.BySeat[sim.Input]{2: match.Bot(2, sim.Normal)})
	}

	var scene sim.Scene
	match.Paint(&scene)
	for y := range scene.Board.Height {
		for x := range scene.Board.Width {
			fmt.Printf("%c", scene.Board.Palette[scene.Board.At(x, y)].Glyph)
		}
		fmt.Println()
	}
	// Output:
	// 1......
	// ......2
}
