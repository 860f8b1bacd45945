package arcade

import (
	"context"
	"fmt"
	"slices"

	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/progress"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

// A player is a newcomer until they have played so many rounds, or reached so many goals.
const newcomerUntil = 3

// suggest picks one thing to do: practice for a newcomer, the daily run on a new day, and then the next goal or medal.
func (v *Visit) suggest(ctx context.Context) (stats.Headline, error) {
	report, err := v.Progress(ctx)
	if err != nil {
		return stats.Headline{}, err
	}
	tutorial, teaches := v.Arcade.findMode(func(m sim.Mode) bool { return m.Tutorial })
	if teaches && v.needsPractice(ctx, report, tutorial) {
		return stats.Headline{Text: "New here? Learn " + tutorial.Game + " by doing.", Action: playAction("practice", tutorial)}, nil
	}
	if h, found := v.Arcade.suggestDaily(report.Streak); found {
		return h, nil
	}
	goals := report.Goals
	if report.Next != nil {
		goals = append([]progress.Goal{*report.Next}, goals...)
	}
	for _, goal := range goals {
		if !goal.Reached && (!teaches || !isIn(goal, tutorial)) {
			return stats.Headline{Text: "Next goal: " + goal.Text + ".", Action: playAction("try", goal.Options())}, nil
		}
	}
	return v.suggestMedal(ctx)
}

func isIn(goal progress.Goal, o spec.Options) bool { return goal.Game == o.Game && goal.Mode == o.Mode }

// needsPractice also counts an account's rounds, since it may have played before there were goals.
func (v *Visit) needsPractice(ctx context.Context, report progress.Report, tutorial spec.Options) bool {
	if report.Reached() >= newcomerUntil || slices.ContainsFunc(report.Goals, func(g progress.Goal) bool { return g.Reached && isIn(g, tutorial) }) {
		return false
	}
	person := v.Person()
	if person.Guest() {
		return true
	}
	profile, err := v.Arcade.Records.Profile(ctx, person.Name, person.ID)
	played := 0
	for _, game := range profile.Games {
		played += game.GamesPlayed
	}
	return err == nil && played < newcomerUntil
}

// suggestMedal names a lasting board on which the player has no gold.
func (v *Visit) suggestMedal(ctx context.Context) (_ stats.Headline, err error) {
	var bests []store.PersonalBest
	if person := v.Person(); !person.Guest() {
		bests, err = v.Arcade.Reports.PersonalBests(ctx, person.Name)
	}
	for _, game := range v.Arcade.Hub.Games() {
		for _, mode := range game.Modes {
			for _, arena := range game.MapsFor(mode) {
				won := slices.ContainsFunc(bests, func(b store.PersonalBest) bool {
					return b.Game == game.Name && b.Mode == mode.Name && b.Map == arena.Name && b.Medal == sim.Gold.String()
				})
				if gold := round.MedalsOf(&game, mode, arena)[sim.Gold]; mode.Records && !won && gold != (round.Score{}) {
					text := fmt.Sprintf("Go for gold in %s: %v.", stats.BoardName(game.Name, mode.Name, arena.Name), gold)
					return stats.Headline{Text: text, Action: playAction("try", spec.Options{Game: game.Name, Mode: mode.Name, Map: arena.Name})}, err
				}
			}
		}
	}
	return stats.Headline{}, err
}

// suggestDaily is for someone who has not played today.
func (a *Arcade) suggestDaily(streak progress.Streak) (_ stats.Headline, found bool) {
	daily, found := a.findMode(func(m sim.Mode) bool { return m.Daily && m.Solo() })
	if !found {
		daily, found = a.findMode(func(m sim.Mode) bool { return m.Daily })
	}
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
