package round

import (
	"fmt"
	"slices"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// A Mark is what a player made, in one round, of one of the game's personal bests.
type Mark struct {
	Name  string `json:"name,omitzero"`
	Value int    `json:"value,omitzero"`
	// Lowest means that less is better.
	Lowest bool `json:"lowest,omitzero"`
}

// Beats reports whether the mark is better than another. Any is better than the zero value.
func (m Mark) Beats(other Mark) bool {
	if m.Lowest {
		return other.Value == 0 || m.Value < other.Value
	}
	return m.Value > other.Value
}

// A performance is one player's round, as goals and personal bests see it.
type performance struct {
	*Standing
	*record
	result *Result
	// decided means that the game's own rules ended the round, and alive that the player had a piece then.
	decided, alive bool
}

func (p performance) stat(stat sim.Stat) int {
	switch stat {
	case sim.Points:
		return p.Points
	case sim.Kills:
		return p.Kills
	case sim.KillStreak:
		return p.bestStreak
	case sim.Wins:
		return oneIf(p.Won)
	case sim.WinSeconds:
		return oneIf(p.Won && p.decided) * int((p.result.FullTime+time.Second-1)/time.Second)
	case sim.Finishes:
		return oneIf(p.decided && p.alive && !p.Left)
	case sim.MedalWon:
		return int(p.Medal)
	}
	value := 0
	if i := slices.IndexFunc(p.reported, func(f sim.Figure) bool { return f.Name == string(stat) }); i >= 0 {
		_, _ = fmt.Sscanf(p.reported[i].Value, "%d", &value) // a figure that is no number counts as 0
	}
	return value
}

func oneIf(happened bool) int {
	if happened {
		return 1
	}
	return 0
}

func (p performance) reaches(goal sim.Goal) bool {
	if goal.Bots != "" && (p.result.Bots.Strength() < goal.Bots.Strength() || len(p.result.RivalBots(*p.Standing)) == 0) {
		return false
	}
	if goal.With == "" && !goal.Bounced {
		return p.stat(goal.Stat) >= max(1, goal.AtLeast)
	}
	kills := 0
	for cause, n := range p.killsBy {
		kills += n * oneIf((goal.With == "" || cause.With == goal.With) && (cause.Bounced || !goal.Bounced))
	}
	return kills >= max(1, goal.AtLeast)
}

// addGoals gives each person's standing its goals and marks. The entries are in the order of the standings.
func (r *Round) addGoals(result *Result, entries []*entry) {
	room := result.Room
	if room.Extra == "" && room.RoundTime == room.Usual(r.game).RoundTime {
		result.Bots = r.tally.botLevel
	}
	counts := r.journal.fair(r.game)
	for i, e := range entries {
		if e.Bot {
			continue
		}
		p := performance{&result.Standings[i], &e.record, result, r.ending == decided, e.alive}
		for _, goal := range r.game.Goals {
			if (goal.Mode == "" || goal.Mode == room.Mode) && p.reaches(goal) {
				p.Goals = append(p.Goals, goal.Name)
			}
		}
		for _, best := range r.game.Bests {
			if value := p.stat(best.Stat); value > 0 && counts && (best.Mode == "" || best.Mode == room.Mode) {
				p.Marks = append(p.Marks, Mark{best.Name, value, best.Stat == sim.WinSeconds})
			}
		}
	}
}
