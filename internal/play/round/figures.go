package round

import (
	"fmt"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// Nemesis names the figure whose value is a player's name.
const Nemesis = "nemesis"

const bestStreak = "best streak"

// A record is what an entry's figures are made from.
type record struct {
	reported           []sim.Figure
	streak, bestStreak int
	killedBy           map[*entry]int
	killsBy            map[sim.Cause]int
	// nemesis was the first to kill them as often as anyone has.
	nemesis *entry
}

// countKills credits every kill before any death ends a streak, so that their
// order within a step does not matter.
func (t *tally) countKills(kills []sim.Kill) {
	for _, kill := range kills {
		if killer := t.seated[kill.Killer]; killer != nil && kill.Killer != kill.Victim {
			killer.Kills++
			killer.noteCause(kill.Cause)
			killer.streak++
			killer.bestStreak = max(killer.bestStreak, killer.streak)
			t.seated[kill.Victim].blame(killer)
		}
	}
	for _, kill := range kills {
		t.seated[kill.Victim].Deaths++
		t.seated[kill.Victim].streak = 0
	}
}

func (r *record) noteCause(cause sim.Cause) {
	if r.killsBy == nil {
		r.killsBy = map[sim.Cause]int{}
	}
	r.killsBy[cause]++
}

func (r *record) blame(killer *entry) {
	if r.killedBy == nil {
		r.killedBy = map[*entry]int{}
	}
	r.killedBy[killer]++
	if r.killedBy[killer] > r.killedBy[r.nemesis] {
		r.nemesis = killer
	}
}

// takeFigures does nothing for an empty seat, or without a match.
func (e *entry) takeFigures(match sim.Match) {
	if reporter, ok := match.(sim.Reporter); ok && e != nil {
		e.reported = reporter.Figures(e.Seat)
	}
}

func (r *Round) takeLastFigures() {
	defer func() { _ = recover() }() // the fault that cut the round short has been logged
	for _, e := range r.tally.seated {
		e.takeFigures(r.match)
	}
}

// Reached words the first of the game's own figures, such as "wave 7". It is empty if there are none.
func (s Standing) Reached() string {
	if len(s.Figures) == 0 || s.Figures[0].Name == bestStreak || s.Figures[0].Name == Nemesis {
		return ""
	}
	return s.Figures[0].Name + " " + s.Figures[0].Value
}

func (r *record) figures(name func(Standing) string) []sim.Figure {
	figures := slices.Clone(r.reported)
	if r.bestStreak > 0 {
		figures = append(figures, sim.Figure{Name: bestStreak, Value: fmt.Sprint(r.bestStreak)})
	}
	if r.nemesis != nil {
		figures = append(figures, sim.Figure{Name: Nemesis, Value: name(r.nemesis.Standing)})
	}
	return figures
}
