package round_test

import (
	"testing"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
)

func TestAGamesOwnOptionKeepsARunOffTheDailyBoard(t *testing.T) {
	game := &sim.Game{Name: "run", Seats: 1, Modes: []sim.Mode{{Name: "daily", Daily: true}}}
	for extra, want := range map[sim.OptionValues]round.Day{"": 7, "lives=9": 0} {
		setup := round.Setup{Room: spec.Room{Options: spec.Options{Extra: extra}.Complete(game)}}
		if got := setup.OnDay(7, game); got.Day != want || got.Seed != 7 {
			t.Errorf("with %q, the day is %d and the seed %d", extra, got.Day, got.Seed)
		}
	}
}

func TestTheDaysCourseIsTheOneOfItsName(t *testing.T) {
	game := &sim.Game{Maps: []sim.Map{{Name: "yard", Text: "the host's"}}, DailyMaps: []sim.Map{{Name: "yard", Text: "built in"}}}
	if lasting, daily := round.Day(7).MapIn(game, sim.Mode{Records: true}), round.Day(7).MapIn(game, sim.Mode{Daily: true}); lasting != game.Maps[0] || daily != game.DailyMaps[0] {
		t.Errorf("a lasting board has %v, and a daily one %v", lasting, daily)
	}
}

func TestADailyRoundOnAnEarlierReleasesMapHasNoRules(t *testing.T) {
	game := &sim.Game{Name: "run", Seats: 1, Modes: []sim.Mode{{Name: "daily", Daily: true}}, Maps: []sim.Map{{Name: "yard", Text: "new"}}}
	for text, want := range map[string]round.Rules{"new": 5, "old": 0} {
		r := round.New(game, round.Setup{Room: spec.Room{Options: spec.Options{}.Complete(game)}, Map: sim.Map{Name: "yard", Text: text}, Day: 7})
		if got := r.Run(func(*sim.Game, sim.Mode, sim.Map) round.Rules { return 5 }).Board; got != (round.Board{Day: 7, Rules: want}) {
			t.Errorf("on the %s map, the board is %+v", text, got)
		}
	}
}

// quiz asks the same question for ever.
type quiz struct{ sim.Match }

func (quiz) Ask(sim.Seat) sim.Question {
	return sim.Question{Text: "Which?", Choices: []string{"this", "that"}, Meanwhile: true}
}
func (quiz) Answer(sim.Seat, sim.Answer)                  {}
func (quiz) BotAnswer(sim.Seat, sim.Level) (a sim.Answer) { return a }

func TestARunIsUnderWayOnceItIsPlayedInAnyWay(t *testing.T) {
	for name, c := range map[string]struct {
		kind          sim.ControlKind
		input         sim.Input
		answers, want bool
	}{
		"nothing":          {kind: sim.Aim},
		"an answer":        {answers: true, want: true},
		"an aim":           {kind: sim.Aim, input: sim.Input{Aim: sim.Direction{X: 1}}, want: true},
		"a driver's mouse": {kind: sim.Drive, input: sim.Input{Aim: sim.Direction{X: 1}}},
	} {
		game := snakes.Game()
		game.Controls, game.New = []sim.Control{{Kind: c.kind}}, func(s sim.Settings) sim.Match { return quiz{snakes.Game().New(s)} }
		r := round.New(&game, round.Setup{Room: spec.Room{Options: spec.Options{Mode: "daily"}.Complete(&game)}, Day: 7})
		step := func() {
			r.Step(round.Lineup{1: {Player: round.Player{ID: 1}}}, &sim.BySeat[sim.Input]{1: c.input}, new(sim.Scene))
		}
		step()
		if c.answers && !r.Answer(1, sim.Answer{Choice: 1}) {
			t.Fatal("the answer is refused")
		}
		step()
		if r.RunIsUnderWay() != c.want {
			t.Errorf("after %s, under way is %t", name, !c.want)
		}
	}
}
