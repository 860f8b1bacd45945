// Package firstshot is a game for tests of results. The first to fire wins with 7 points, so a
// round lasts as long as the test likes.
package firstshot

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

// Game returns it under a name. Each tick of the results waits for ticks, unless that is nil.
func Game(name string, ticks <-chan struct{}) sim.Game {
	return sim.Game{
		Name: name, Summary: "Fire first", TickRate: 10, Seats: 4, RoundTime: time.Hour,
		Modes:    []sim.Mode{{Name: "duel", Goal: "Fire first."}},
		Controls: []sim.Control{{Name: "fire", Label: "fire", Keys: []string{"space"}, Kind: sim.Press, Button: sim.Fire}},
		New:      func(sim.Settings) sim.Match { return &match{ticks: ticks} },
	}
}

type match struct {
	scores sim.BySeat[sim.Score]
	over   bool
	ticks  <-chan struct{}
}

func (m *match) Join(sim.Seat)                     {}
func (m *match) Leave(sim.Seat)                    {}
func (m *match) Over() bool                        { return m.over }
func (m *match) Bot(sim.Seat, sim.Level) sim.Input { return sim.Input{} }

func (m *match) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	for seat, input := range inputs {
		if input.Buttons&sim.Fire != 0 {
			m.scores[seat].Points, m.over = 7, true
		}
	}
	return nil
}

func (m *match) Paint(scene *sim.Scene) {
	if m.over && m.ticks != nil {
		<-m.ticks
	}
	scene.Scores = m.scores
	scene.Board.Reset(sim.MaxBoardWidth, sim.MaxBoardHeight, []sim.Color{{Glyph: ' '}})
}
