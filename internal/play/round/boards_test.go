package round_test

import (
	"testing"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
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
