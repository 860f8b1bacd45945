package rules_test

import (
	"regexp"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/rules"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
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
		"medals":                   {rulesWith(func(_ *sim.Game, _ *sim.Mode, m *sim.Map) { m.Text = " medals 1 2 3\r\n" }), true},
		"a fault":                  {painted(func(*sim.Scene) { panic("broken") }), false},
	} {
		if c.rules == 0 || c.same != (c.rules == usual) {
			t.Errorf("with %s, the rules are %d, and were %d", name, c.rules, usual)
		}
	}
}

func TestOtherMedalTimesKeepATrialsBoard(t *testing.T) {
	game := tanks.Game()
	for _, mode := range game.Modes {
		if !mode.Records {
			continue
		}
		arena := game.MapsFor(mode)[0]
		retimed := sim.Map{Name: arena.Name, Text: regexp.MustCompile(`medals .*`).ReplaceAllString(arena.Text, "medals 1 2 3")}
		if game.Medals(mode, arena) == game.Medals(mode, retimed) || rules.Of(&game, mode, arena) != rules.Of(&game, mode, retimed) {
			t.Errorf("%s on %s must have other medals and the same rules", mode.Name, arena.Name)
		}
	}
}
