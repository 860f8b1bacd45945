package snakes

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

var (
	race   = sim.Mode{Name: "race", Goal: "First to {apples} wins. Nobody dies."}
	battle = sim.Mode{Name: "battle", Goal: "Walls and bodies kill. Last alive wins.", Closed: true}
	daily  = sim.Mode{
		Name: "daily", Goal: "Eat all you can. Walls and your body kill.",
		Closed: true, Cooperative: true, Objective: "apples", Daily: true, Seats: 1, RoundTime: dailyTime,
	}
)

var sprites = newArt()

// Game describes snakes.
func Game() sim.Game {
	return sim.Game{
		Name:      "snakes",
		Summary:   "Race for apples, or outlast the rest",
		TickRate:  second,
		Seats:     sim.MaxSeats,
		FillTo:    2,
		RoundTime: 2 * time.Minute,
		Countdown: 3 * time.Second,
		Modes:     []sim.Mode{race, battle, daily},
		Options:   []sim.Option{applesToWin},
		Controls:  sim.Turns(),
		Legend:    legend(),
		Landmarks: landmarks,
		Captions:  captions,
		Art:       sprites,
		Goals:     goals(),
		Bests:     bests(),
		New:       func(settings sim.Settings) sim.Match { return newMatch(settings) },
	}
}
