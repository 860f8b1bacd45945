package progress

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// Gains are what one round added to a player's [Record].
type Gains struct {
	// Goals has the names of the new ones, and Reached of all that the player has in the game.
	Goals   []string      `json:"goals,omitzero"`
	Reached []string      `json:"reached,omitzero"`
	Bests   []Improvement `json:"bests,omitzero"`
	// Days is the length of the streak, if this round added a day to it.
	Days int `json:"days,omitzero"`
	// Level is that of the bots which the player has now earned. Promoted means that it has risen.
	Level    sim.Level `json:"level,omitzero"`
	Promoted bool      `json:"promoted,omitzero"`
}

// An Improvement is a new personal best. Was is 0 for the first.
type Improvement struct {
	round.Mark
	Was int `json:"was,omitzero"`
}

// Adjust gives a person's difficulty the level that they have earned. It does nothing on nil.
func (g *Gains) Adjust(d *spec.Difficulty) {
	if g != nil && d.Earned != "" {
		d.Earned = g.Level
	}
}

// A Line is one thing that the results say about progress.
type Line struct {
	Kind Kind
	Text string
}

// Gained is false for a line that only suggests something.
func (l Line) Gained() bool { return l.Kind != NextLine }

// A Kind says what a [Line] is about.
type Kind string

// The kinds, in the order of their lines.
const (
	GoalLine   Kind = "goal"
	BestLine   Kind = "best"
	LevelLine  Kind = "level"
	StreakLine Kind = "streak"
	NextLine   Kind = "next"
)

// Lines words the gains of a round in a mode. Nil has none.
func (g *Gains) Lines(game *sim.Game, mode string) (lines []Line) {
	if g == nil {
		return nil
	}
	add := func(kind Kind, format string, args ...any) {
		lines = append(lines, Line{kind, fmt.Sprintf(format, args...)})
	}
	for _, goal := range game.Goals {
		if slices.Contains(g.Goals, goal.Name) {
			add(GoalLine, "Goal: %s", goal.Text)
		}
	}
	for _, best := range game.Bests {
		switch i := slices.IndexFunc(g.Bests, func(b Improvement) bool { return b.Name == best.Name }); {
		case i >= 0 && g.Bests[i].Was > 0:
			add(BestLine, "%s: %s, your best (was %s)", best.Text, shown(best, g.Bests[i].Value), shown(best, g.Bests[i].Was))
		case i >= 0:
			add(BestLine, "%s: %s, your best", best.Text, shown(best, g.Bests[i].Value))
		}
	}
	if g.Promoted {
		add(LevelLine, "You are ready for %s bots", g.Level)
	}
	if g.Days == 1 {
		add(StreakLine, "Day 1 of a streak: play again tomorrow")
	} else if g.Days > 1 {
		add(StreakLine, "Streak: %d days in a row", g.Days)
	}
	if next := nextGoal(game, g.Reached, mode); next != nil {
		add(NextLine, "Next goal: %s", next.Text)
	}
	return lines
}

func shown(best sim.Best, value int) string {
	if best.Stat == sim.WinSeconds {
		return strconv.Itoa(value) + " s"
	}
	return strconv.Itoa(value)
}

// nextGoal returns the first that is left of those for a mode. If there is none, it goes on
// from the one that was reached last, so that a goal which a player passes over does not stay in their way.
func nextGoal(game *sim.Game, reached []string, mode string) *sim.Goal {
	left := func(goal sim.Goal) bool { return !slices.Contains(reached, goal.Name) }
	if i := slices.IndexFunc(game.Goals, func(goal sim.Goal) bool { return left(goal) && mode != "" && modeOf(goal, game) == mode }); i >= 0 {
		return &game.Goals[i]
	}
	latest := slices.IndexFunc(game.Goals, func(goal sim.Goal) bool { return len(reached) > 0 && goal.Name == reached[len(reached)-1] })
	for step := range game.Goals {
		if goal := &game.Goals[(latest+1+step)%len(game.Goals)]; left(*goal) {
			return goal
		}
	}
	return nil
}

// modeOf returns the mode in which to try for a goal.
func modeOf(goal sim.Goal, game *sim.Game) string { return cmp.Or(goal.Mode, game.Modes[0].Name) }
