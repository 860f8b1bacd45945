package site

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

// push gives a point to whoever holds fire at the end.
type push struct{ scores sim.BySeat[sim.Score] }

func (m *push) Join(sim.Seat)                     {}
func (m *push) Leave(sim.Seat)                    {}
func (m *push) Over() bool                        { return false }
func (m *push) Bot(sim.Seat, sim.Level) sim.Input { return sim.Input{} }

func (m *push) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	for seat, input := range inputs {
		m.scores[seat].Points = int(input.Buttons & sim.Fire)
	}
	return nil
}

func (m *push) Paint(scene *sim.Scene) {
	scene.Scores = m.scores
	scene.Board.Reset(2, 2, []sim.Color{{Glyph: ' '}})
}

// Push is a game with short rounds, whose winner a test can choose.
var Push = sim.Game{
	Name: "push", TickRate: 2, Seats: 6, RoundTime: 4 * time.Second, Countdown: time.Second,
	Modes: []sim.Mode{{Name: "solo"}, {Name: "sides", Teams: true}, {Name: "together", Cooperative: true}},
	New:   func(sim.Settings) sim.Match { return new(push) },
}
