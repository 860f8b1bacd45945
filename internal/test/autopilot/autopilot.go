// Package autopilot lets a test skip to the end of a round that takes skill.
package autopilot

import (
	"sync/atomic"

	"github.com/hovershell/hovershell/sim"
)

// Fit returns a game in which a bot takes over the first seat, at 30 times the speed, while a switch is on.
func Fit(game sim.Game, on *atomic.Bool) sim.Game {
	newMatch := game.New
	game.New = func(settings sim.Settings) sim.Match { return autopilot{newMatch(settings), on} }
	return game
}

type autopilot struct {
	sim.Match
	on *atomic.Bool
}

func (a autopilot) Step(inputs *sim.BySeat[sim.Input]) (kills []sim.Kill) {
	if !a.on.Load() {
		return a.Match.Step(inputs)
	}
	for i := 0; i < 30 && !a.Over(); i++ {
		kills = append(kills, a.Match.Step(&sim.BySeat[sim.Input]{1: a.Bot(1, sim.Insane)})...)
	}
	return kills
}
