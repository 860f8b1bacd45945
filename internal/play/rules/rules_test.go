package rules_test

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/rules"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
)

// retuned is a match with one number of its rules changed.
type retuned struct {
	sim.Match
	paint func(*sim.Scene)
}

func (m retuned) Paint(scene *sim.Scene) {
	m.Match.Paint(scene)
	m.paint(scene)
}

func TestRulesChangeWithPlayAndNotWithLooks(t *testing.T) {
	rulesWith := func(change func(*sim.Game, *sim.Mode, *sim.Map)) round.Rules {
		game, arena := snakes.Game(), sim.Map{}
		mode := &game.Modes[len(game.Modes)-1]
		change(&game, mode, &arena)
		return rules.Of(&game, *mode, arena)
	}
	painted := func(paint func(*sim.Scene)) round.Rules {
		return rulesWith(func(game *sim.Game, _ *sim.Mode, _ *sim.Map) {
			game.New = func(s sim.Settings) sim.Match { return retuned{snakes.Game().New(s), paint} }
		})
	}
	usual := painted(func(*sim.Scene) {})
	for name, c := range map[string]struct {
		rules round.Rules
		same  bool
	}{
		"words":                    {painted(func(s *sim.Scene) { s.Scores[1].Status = "hello" }), true},
		"colours":                  {painted(func(s *sim.Scene) { s.Board.Palette = nil }), true},
		"a goal":                   {rulesWith(func(_ *sim.Game, m *sim.Mode, _ *sim.Map) { m.Goal = "Eat." }), true},
		"a bonus after ten apples": {painted(func(s *sim.Scene) { s.Scores[1].Points += s.Scores[1].Points / 10 }), false},
		"the clock":                {rulesWith(func(_ *sim.Game, m *sim.Mode, _ *sim.Map) { m.RoundTime += time.Second }), false},
		"the speed":                {rulesWith(func(g *sim.Game, _ *sim.Mode, _ *sim.Map) { g.TickRate++ }), false},
		"the map":                  {rulesWith(func(_ *sim.Game, _ *sim.Mode, m *sim.Map) { m.Text = "#" }), false},
		"a fault":                  {painted(func(*sim.Scene) { panic("broken") }), false},
	} {
		if c.rules == 0 || c.same != (c.rules == usual) {
			t.Errorf("with %s, the rules are %d, and were %d", name, c.rules, usual)
		}
	}
}
