package site

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

// dash runs to the right from the first press of fire, a pixel a tick, and scores at every fifth.
type dash struct {
	x, length int
	running   bool
}

func (m *dash) Join(sim.Seat)                     {}
func (m *dash) Leave(sim.Seat)                    {}
func (m *dash) Over() bool                        { return m.x == m.length }
func (m *dash) Bot(sim.Seat, sim.Level) sim.Input { return sim.Input{Buttons: sim.Fire} }

func (m *dash) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	m.running = m.running || inputs[1].Buttons&sim.Fire != 0
	if m.running {
		m.x++
	}
	return nil
}

func (m *dash) Paint(scene *sim.Scene) {
	scene.Scores[1] = sim.Score{Points: m.x / 5, Alive: true, X: 2 + m.x, Y: 10}
	scene.Sides[sim.NoTeam].Points = m.x / 5
	scene.Board.Reset(40, 20, []sim.Color{{Glyph: ' '}, sim.SeatColor(1, sim.NoTeam)})
	scene.Board.Set(2+m.x, 10, 1)
}

// Dash is a game against the clock, on a course of so many ticks. The later that a test presses fire, the worse its time.
func Dash(length int) sim.Game {
	return sim.Game{
		Name: "dash", Summary: "Run for it", TickRate: 10, Seats: 1, RoundTime: 10 * time.Minute, Countdown: time.Second,
		Modes:    []sim.Mode{{Name: "sprint", Goal: "Press to go.", Cooperative: true, Objective: "posts", Seats: 1, Records: true, Timed: true}},
		Maps:     []sim.Map{{Name: "lane"}, {Name: "road"}},
		Controls: []sim.Control{{Name: "go", Label: "go", Keys: []string{"space"}, Kind: sim.Press, Button: sim.Fire}},
		Medals:   func(sim.Mode, sim.Map) sim.Medals { return sim.Medals{Gold: 30, Silver: 50, Bronze: 6000} },
		New:      func(sim.Settings) sim.Match { return &dash{length: length} },
	}
}
