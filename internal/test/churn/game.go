package churn

import "github.com/hovershell/hovershell/sim"

type restoringMatch interface {
	sim.Match
	sim.Restorer
}

// autopilot has the game's own bots play for everyone.
type autopilot struct {
	restoringMatch
	seated sim.BySeat[bool]
}

func selfPlaying(game sim.Game, seed uint64) sim.Game {
	newMatch := game.New
	game.RoundTime, game.Maps = roundTime, game.Maps[:min(1, len(game.Maps))]
	game.New = func(settings sim.Settings) sim.Match {
		settings.Seed = seed
		return &autopilot{restoringMatch: newMatch(settings).(restoringMatch)}
	}
	return game
}

func (a *autopilot) Join(seat sim.Seat) {
	a.seated[seat] = true
	a.restoringMatch.Join(seat)
}

func (a *autopilot) Leave(seat sim.Seat) {
	a.seated[seat] = false
	a.restoringMatch.Leave(seat)
}

func (a *autopilot) Save(seat sim.Seat) func(sim.Seat) {
	restore := a.restoringMatch.Save(seat)
	return func(seat sim.Seat) {
		a.seated[seat] = true
		restore(seat)
	}
}

func (a *autopilot) Step(*sim.BySeat[sim.Input]) []sim.Kill {
	var inputs sim.BySeat[sim.Input]
	for seat, seated := range a.seated {
		if seated {
			inputs[seat] = a.Bot(sim.Seat(seat), sim.Normal)
		}
	}
	return a.restoringMatch.Step(&inputs)
}
