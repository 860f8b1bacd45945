package progress

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/sim"
)

// A Skill is a step on the ladder of bots. A newcomer's is 0.
type Skill int

// ladder is longest at normal, since the step from there to insane is the steepest.
var ladder = []sim.Level{sim.Easy, sim.Easy, sim.Normal, sim.Normal, sim.Normal, sim.Normal, sim.Insane, sim.Insane}

// Level is that of the bots which suit the skill.
func (s Skill) Level() sim.Level { return ladder[min(max(int(s), 0), len(ladder)-1)] }

// after goes up a step for beating all the bots, and down one for being behind most of them.
// Beating weaker bots than one's own says nothing, and neither does losing to stronger ones.
func (s Skill) after(result *round.Result, own round.Standing) Skill {
	bots := result.RivalBots(own)
	if result.Bots == "" || len(bots) == 0 || !result.Finished || own.Left || own.Arrived > result.FullTime/2 {
		return s
	}
	ahead, behind := 0, 0
	for _, bot := range bots {
		if own.Place < bot.Place {
			ahead++
		} else if own.Place > bot.Place {
			behind++
		}
	}
	switch harder := result.Bots.Strength() - s.Level().Strength(); {
	case ahead == len(bots) && harder >= 0:
		return min(max(s+1, Skill(slices.Index(ladder, result.Bots))), Skill(len(ladder)-1))
	case 2*behind > len(bots) && harder <= 0:
		return max(s-1, 0)
	}
	return s
}
