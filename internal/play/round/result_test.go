package round_test

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestComingAndGoing(t *testing.T) {
	ffa := func(people int) *table { return newTable(&clicks, spec.Options{}, 0).seated(people) }
	teams := func(people int) *table { return newTable(&clicks, spec.Options{Mode: "teams"}, 0).seated(people) }
	duel := func() *table { return newTable(&clicks, spec.Options{Bots: spec.NoBots}, 0).seated(2) }
	for name, c := range map[string]struct {
		played *table
		want   string
	}{
		"most points win":       {ffa(2).play(1, 2), "1 p2 1 won, 2 p1 0"},
		"equals draw":           {ffa(3).play(1, 1, 3), "1 p1 1, 1 p3 1, 3 p2 0, draw"},
		"alone is no draw":      {ffa(1).play(5, 1), "1 p1 5"},
		"a return keeps points": {ffa(2).play(9, 1).play(21).leave(1).play(33).sit(5, 1).play(1, 5), "1 p1 10 won, 2 p2 0"},
		"hiding with a lead":    {ffa(2).play(30, 1).leave(1).play(40).sit(1, 1).play(1).leave(1).play(21).sit(1, 1), "1 p2 0 won, 2 p1 30 forfeit"},
		"leavers by when":       {ffa(3).play(30, 1).leave(1).play(5).leave(2), "1 p3 0 won, 2 p2 0 forfeit, 3 p1 30 forfeit"},
		"within 20 s":           {ffa(2).play(2, 1).play(18).leave(2), "1 p1 2 won, 2 p2 0 left"},
		"well behind":           {ffa(2).play(10, 1).leave(2), "1 p1 10 won, 2 p2 0 forfeit"},
		"behind as a newcomer":  {ffa(1).play(10, 1).sit(2, 2).play(10).leave(2), "1 p1 10 won, 2 p2 0 left"},
		"barely there":          {ffa(2).play(4).leave(2).play(172).sit(3, 3), "1 p1 0 won"},

		"a drop dates the leaving": {ffa(2).play(10).away(2, true).play(30).leave(2), "1 p1 0 won, 2 p2 0 left"},
		"a drop is no free look":   {ffa(2).play(10).away(2, true).play(25).away(2, false).play(1).leave(2), "1 p1 0 won, 2 p2 0 forfeit"},
		"a reload at the end":      {ffa(2).play(176, 1).away(1, true), "1 p1 176 won, 2 p2 0"},
		"a closed tab, then quit":  {ffa(3).play(160).away(2, true).play(5).leave(1), "1 p3 0 won, 2 p1 0 forfeit, 3 p2 0 forfeit"},

		"a team keeps points":  {teams(3).play(30, 3).leave(3).play(20, 2), "1 p1 0 won, 2 p2 20, 3 p3 30 forfeit"},
		"no change of side":    {teams(2).play(179, 2).sit(1, 9).sit(4, 1), "1 p2 179 won, 2 p1 0 forfeit"},
		"the same side, again": {teams(2).play(178, 2).sit(1, 9).play(1).sit(3, 1), "1 p2 178 won, 2 p1 0"},

		"left alone":          {duel().play(30, 2).leave(2).play(1).sit(2, 2), "1 p1 0 won, 2 p2 30 forfeit"},
		"left alone at once":  {duel().play(1).leave(2), "1 p1 0 won"},
		"left alone and away": {duel().play(30).away(1, true).play(1).leave(2).play(29).leave(1), "1 p2 0 forfeit, 2 p1 0 forfeit"},
	} {
		if got := summary(c.played.result()); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestReturningAfterAFreeLeaveIsArrivingAnew(t *testing.T) {
	result := newTable(&clicks, spec.Options{Mode: "teams"}, 0).seated(3).play(19).leave(1).play(160, 3).sit(1, 1).result()
	if s := result.Standings[result.Find(1, 0)]; s.Arrived != 179*time.Second {
		t.Errorf("got %+v", s)
	}
}

// steered has the game's own bot play for a person.
type steered struct{ sim.Match }

func (m steered) Step(*sim.BySeat[sim.Input]) []sim.Kill {
	return m.Match.Step(&sim.BySeat[sim.Input]{1: m.Bot(1, sim.Insane)})
}

func TestALoneSnakeWinsOnlyByReachingTheGoal(t *testing.T) {
	game := snakes.Game()
	if got := summary(newTable(&game, spec.Options{Mode: "battle", Bots: spec.NoBots}, 1).seated(1).result()); got != "1 p1 0" {
		t.Errorf("after a crash: %s", got)
	}
	game.New = func(settings sim.Settings) sim.Match { return steered{snakes.Game().New(settings)} }
	result := newTable(&game, spec.Options{Bots: spec.NoBots}, 1).seated(1).result()
	if got := summary(result); got != "1 p1 10 won" || result.FullTime >= game.RoundTime {
		t.Errorf("after ten apples in %v: %s", result.FullTime, got)
	}
}

func TestABattleIsWonWhenTheRivalLeavesAtOnce(t *testing.T) {
	game := snakes.Game()
	if got := summary(newTable(&game, spec.Options{Mode: "battle"}, 1).seated(2).play(3).leave(2).result()); got != "1 p1 0 won" {
		t.Error(got)
	}
}

func TestARunThatIsCutShortSaysHowFarItGot(t *testing.T) {
	game := tanks.Game()
	played := newTable(&game, spec.Options{Mode: "survival"}, 1).seated(1).play(200)
	played.CutShort(round.Lineup{})
	if got := played.result().Standings[0].Reached(); got != "wave 1" {
		t.Errorf("it reached %q", got)
	}
}

type failingReporter struct{ sim.Match }

func (failingReporter) Figures(sim.Seat) []sim.Figure { panic("broken") }

func TestCuttingShortDoesWithoutTheFiguresOfABrokenGame(t *testing.T) {
	game := clicks
	game.New = func(sim.Settings) sim.Match { return failingReporter{new(clicker)} }
	played := newTable(&game, spec.Options{}, 0).seated(1).play(30)
	played.CutShort(round.Lineup{1: person(1)})
	if got := played.result().Standings[0].Reached(); got != "" {
		t.Errorf("it reached %q", got)
	}
}

func TestCuttingShortPlaysNothingOfTheGame(t *testing.T) {
	game, match := clicks, &steered{new(clicker)}
	game.New = func(sim.Settings) sim.Match { return match }
	played := newTable(&game, spec.Options{}, 0).seated(2).play(30)
	match.Match = nil
	played.CutShort(round.Lineup{1: person(1)})
	if result := played.result(); result.Finished || summary(result) != "1 p1 0, 2 p2 0 forfeit" {
		t.Errorf("got %+v", result)
	}
}
