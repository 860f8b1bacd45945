package snakes

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

const (
	second          = 12 // ticks; a snake moves one cell a tick
	side            = 40 // cells
	startLength     = 4  // cells
	playersPerApple = 2  // beyond the one apple that is always there
	crashTime       = second
	dailyTime       = 90 * time.Second
)

// applesToWin is the length of a race.
var applesToWin = sim.Option{
	Name: "apples", Label: "Apples", Help: "How many win the race.", Mode: race.Name,
	Kind: sim.Number, Min: 1, Max: 50, Default: "10", Unit: "apple",
}

// A skill is how well a bot plays.
type skill struct {
	wrongTurns int // percent of moves on which it does not take the best way
	blunders   int // percent of its wrong turns that it takes without looking
}

var skills = map[sim.Level]skill{
	sim.Easy:   {wrongTurns: 40, blunders: 12},
	sim.Normal: {wrongTurns: 25},
	sim.Insane: {},
}

// lanes are where heads start, going right, before the board is turned by
// quarters. No two of the eight meet head-on.
var lanes = [2]point{{8, 6}, {12, 13}}
