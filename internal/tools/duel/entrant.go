package duel

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/hovershell/hovershell/sim"
)

// maxTimeouts keeps a bot that never works from costing the patience of every round.
const maxTimeouts = 3

// An entrant is one bot of the command line.
type entrant struct {
	index int
	// name is the argument, with a number if an earlier one is the same.
	name string
	// It has a level or a command.
	level   sim.Level
	command string

	timeouts atomic.Int32
	finished atomic.Bool // a round, without a forfeit
}

func newEntrants(bots []string) []*entrant {
	var entrants []*entrant
	seen := map[string]int{}
	for i, bot := range bots {
		e := &entrant{index: i, name: bot, command: bot}
		if slices.Contains([]sim.Level{sim.Easy, sim.Normal, sim.Insane}, sim.Level(bot)) {
			e.level, e.command = sim.Level(bot), ""
		}
		seen[bot]++
		if seen[bot] > 1 {
			e.name = fmt.Sprintf("%s #%d", bot, seen[bot])
		}
		entrants = append(entrants, e)
	}
	return entrants
}

func (e *entrant) givenUp() bool { return e.timeouts.Load() >= maxTimeouts && !e.finished.Load() }
