package arcade

import (
	"context"
	"fmt"

	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/progress"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// suggest picks one thing to do: on a new day the daily run, and then the next goal.
func (v *Visit) suggest(ctx context.Context) (stats.Headline, error) {
	report, err := v.Progress(ctx)
	if err != nil {
		return stats.Headline{}, err
	}
	if h, found := v.Arcade.suggestDaily(report.Streak); found {
		return h, nil
	}
	if goal := report.Next; goal != nil {
		return stats.Headline{Text: "Next goal: " + goal.Text + ".", Action: playAction("try", goal.Options())}, nil
	}
	return stats.Headline{}, nil
}

// suggestDaily is for someone who has not played today.
func (a *Arcade) suggestDaily(streak progress.Streak) (_ stats.Headline, found bool) {
	daily, found := a.findMode(func(m sim.Mode) bool { return m.Daily })
	keep := "Keep your streak of " + spec.Count(streak.Days, "day")
	switch {
	case streak.Today:
		return stats.Headline{}, false
	case streak.Days > 0 && found:
		return stats.Headline{Text: fmt.Sprintf("%s with today's %s %s.", keep, daily.Game, daily.Mode), Action: playAction("play", daily)}, true
	case streak.Days > 0:
		return stats.Headline{Text: keep + ".", Action: playAction("play", spec.Options{Game: a.Hub.Games()[0].Name})}, true
	}
	return stats.Headline{Text: fmt.Sprintf("Get on today's board in %s %s.", daily.Game, daily.Mode), Action: playAction("play", daily)}, found
}

// findMode returns the first that passes a test.
func (a *Arcade) findMode(wanted func(sim.Mode) bool) (_ spec.Options, found bool) {
	for _, game := range a.Hub.Games() {
		for _, mode := range game.Modes {
			if wanted(mode) {
				return spec.Options{Game: game.Name, Mode: mode.Name}, true
			}
		}
	}
	return spec.Options{}, false
}

// playAction leads to a quick match.
func playAction(label string, o spec.Options) notices.Action {
	action := notices.Action{Label: label, Game: o.Game}
	for name, value := range map[string]string{"mode": o.Mode, "map": o.Map, "bots": string(o.Bots)} {
		if value != "" {
			action.Options = action.Options.With(name, value)
		}
	}
	return action
}
