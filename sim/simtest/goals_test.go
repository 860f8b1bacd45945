package simtest

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

func TestAGoalThatNobodyCouldReachOrReadIsNamed(t *testing.T) {
	for want, spoil := range map[string]func(*sim.Game, *sim.Goal){
		"one lower-case word":   func(_ *sim.Game, g *sim.Goal) { g.Name = "First Dot" },
		"1 to 44":               func(_ *sim.Game, g *sim.Goal) { g.Text = strings.Repeat("a", 45) },
		"not among the Modes":   func(_ *sim.Game, g *sim.Goal) { g.Mode = "shut" },
		"has no Stat":           func(_ *sim.Game, g *sim.Goal) { g.Stat = "" },
		"judged on one round":   func(_ *sim.Game, g *sim.Goal) { g.Stat, g.AtLeast = sim.Wins, 5 },
		"only narrow sim.Kills": func(_ *sim.Game, g *sim.Goal) { g.Bounced = true },
		`has the Bots "hard"`:   func(_ *sim.Game, g *sim.Goal) { g.Bots = "hard" },
		"does not give":         func(_ *sim.Game, g *sim.Goal) { g.Stat = sim.MedalWon },
		"no sim.Reporter":       func(_ *sim.Game, g *sim.Goal) { g.Stat = "dots" },
		"is used twice":         func(game *sim.Game, g *sim.Goal) { game.Goals = append(game.Goals, *g) },
		"needs rivals":          func(game *sim.Game, g *sim.Goal) { game.Modes[0].Cooperative, g.Bots = true, sim.Easy },
		`best "most" has no`:    func(game *sim.Game, _ *sim.Goal) { game.Bests = []sim.Best{{Name: "most", Text: "Most dots"}} },
		"began with a number": func(game *sim.Game, g *sim.Goal) {
			newMatch := game.New
			game.New, g.Stat = func(s sim.Settings) sim.Match { return wordy{newMatch(s)} }, "dots"
		},
	} {
		game := dotsWith(flaw{})
		game.Goals = []sim.Goal{{Name: "dot", Text: "Eat a dot", Stat: sim.Points}}
		spoil(&game, &game.Goals[0])
		got := checkDescription(game)
		if len(got) == 0 {
			got = checkFigures(game)
		}
		if len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("want one problem with %q, got %q", want, got)
		}
	}
}

type wordy struct{ sim.Match }

func (wordy) Figures(sim.Seat) []sim.Figure { return []sim.Figure{{Name: "dots", Value: "many"}} }
