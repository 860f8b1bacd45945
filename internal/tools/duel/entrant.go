package duel

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hovershell/hovershell/internal/tools/duel/entrants"
	"github.com/hovershell/hovershell/internal/tools/duel/results"
	"github.com/hovershell/hovershell/sim"
)

// maxTimeouts keeps a bot that never works from costing the patience of every round.
const maxTimeouts = 3

// An entrant is one bot of the list of entrants, or of the command line.
type entrant struct {
	index int
	// name is the list's, or else the argument, with a number if an earlier one is the same.
	name string
	// listed says that it is from the list, and so cannot name itself.
	listed bool
	// It has a level or a command.
	level   sim.Level
	command string

	timeouts atomic.Int32
	finished atomic.Bool // a round, without a forfeit
}

// readEntrants returns those of the list, and then those of the command line.
func (o *Options) readEntrants(stderr io.Writer) (all []*entrant, err error) {
	var list entrants.List
	if o.Entrants != "" {
		if list, err = entrants.ReadFile(o.Entrants); err != nil {
			return nil, err
		}
	}
	if list.Windows1252 {
		fmt.Fprintf(stderr, "%s is read as Windows-1252. If a name looks wrong, save it as \"CSV UTF-8\".\n", o.Entrants)
	}
	taken := map[string]bool{}
	add := func(name, bot string, listed bool) {
		e := &entrant{index: len(all), name: name, listed: listed, command: bot}
		for n := 2; taken[e.name]; n++ {
			e.name = fmt.Sprintf("%s #%d", name, n)
		}
		if slices.Contains([]sim.Level{sim.Easy, sim.Normal, sim.Insane}, sim.Level(bot)) {
			e.level, e.command = sim.Level(bot), ""
		}
		all, taken[e.name] = append(all, e), true
	}
	for _, e := range list.Entrants {
		add(e.Name, e.Command, true)
	}
	for _, bot := range o.Bots {
		add(strings.ToValidUTF8(bot, "\uFFFD"), bot, false) // as it will come back from JSON
	}
	return all, nil
}

// recall counts the rounds of an earlier run towards givenUp.
func (e *entrant) recall(matches []results.Match) {
	for _, m := range matches {
		switch seat := slices.Index(m.Players[:], e.name); {
		case seat < 0:
		case !m.Forfeited():
			e.finished.Store(true)
		case m.TimedOut[seat]:
			e.timeouts.Add(1)
		}
	}
}

func (e *entrant) givenUp() bool { return e.timeouts.Load() >= maxTimeouts && !e.finished.Load() }
