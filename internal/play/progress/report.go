package progress

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// A Report is a [Record] in the words of a server's games.
type Report struct {
	Streak Streak `json:"streak"`
	// Goals has those of every game, reached or not.
	Goals []Goal `json:"goals"`
	// Next is one to suggest, if possible in the game that was played last. It is nil once all are reached.
	Next  *Goal  `json:"next"`
	Bests []Best `json:"bests"`
}

// A Goal is one line of a [Report]. Mode and Bots say where to try for it.
type Goal struct {
	Game    string    `json:"game"`
	Name    string    `json:"name"`
	Text    string    `json:"text"`
	Mode    string    `json:"mode"`
	Bots    sim.Level `json:"bots"`
	Reached bool      `json:"reached"`
}

// Options are those of the quick match in which to try for the goal.
func (g Goal) Options() spec.Options { return spec.Options{Game: g.Game, Mode: g.Mode, Bots: g.Bots} }

// A Best is a personal best in a [Report]. Shown is its value with any unit.
type Best struct {
	Game  string `json:"game"`
	Name  string `json:"name"`
	Text  string `json:"text"`
	Value int    `json:"value"`
	Shown string `json:"-"`
}

// Report leaves out whatever the games no longer declare.
func (r Record) Report(games []sim.Game, now time.Time) Report {
	report := Report{Streak: r.Days.On(round.DayOf(now)), Goals: []Goal{}, Bests: []Best{}}
	var latest time.Time
	for _, game := range games {
		own := r.Games[game.Name]
		describe := func(goal sim.Goal) Goal {
			return Goal{game.Name, goal.Name, goal.Text, modeOf(goal, &game), goal.Bots, slices.Contains(own.Goals, goal.Name)}
		}
		for _, goal := range game.Goals {
			report.Goals = append(report.Goals, describe(goal))
		}
		if next := nextGoal(&game, own.Goals, ""); next != nil && (report.Next == nil || own.Played.After(latest)) {
			report.Next, latest = new(describe(*next)), own.Played
		}
		for _, best := range game.Bests {
			if i := own.best(best.Name); i >= 0 {
				report.Bests = append(report.Bests, Best{game.Name, best.Name, best.Text, own.Bests[i].Value, shown(best, own.Bests[i].Value)})
			}
		}
	}
	return report
}

// Reached counts the goals that have been.
func (r Report) Reached() (n int) {
	for _, goal := range r.Goals {
		if goal.Reached {
			n++
		}
	}
	return n
}
