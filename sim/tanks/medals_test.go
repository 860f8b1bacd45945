package tanks

import (
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/sim"
)

// runTimes plays a course once for each seed, and returns the ticks, least first. A run that does not finish has the limit.
func runTimes(mode sim.Mode, arena sim.Map, runs int, racer func(seed int) player) (ticks []int) {
	for seed := range runs {
		r := newRound(sim.Settings{Mode: mode, Map: arena}, racer(seed))
		for !r.Over() && r.tick < int(mode.RoundTime.Seconds())*second {
			r.play(1)
		}
		ticks = append(ticks, r.tick)
	}
	slices.Sort(ticks)
	return ticks
}

func TestFairMedals(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	for _, arena := range Game().Maps {
		medals := Game().Medals(timeTrial, arena)
		for _, c := range []struct {
			entrant
			// It wins the medal in at least this share of its runs, in percent, and a better one in at most that.
			medal       sim.Medal
			least, most int
		}{
			{entrant{"terminal", terminalRacer}, sim.Gold, 40, 0},
			{entrant{"mouse", mouseRacer}, sim.Gold, 40, 0},
			{entrant{"steady", steadyRacer}, sim.Silver, 75, 0},
			{entrant{"newcomer", newcomerRacer}, sim.Bronze, 75, 0},
		} {
			ticks := runTimes(timeTrial, arena, *rounds, c.make)
			var won [sim.Gold + 2]int
			for _, time := range ticks {
				for medal := range medals.Earned(time, true) + 1 {
					won[medal]++
				}
			}
			t.Logf("%s, %s: best %.1f s, median %.1f s, worst %.1f s; %s or better in %d of %d", arena.Name, c.name,
				float64(ticks[0])/second, float64(ticks[len(ticks)/2])/second, float64(ticks[len(ticks)-1])/second, c.medal, won[c.medal], len(ticks))
			if 100*won[c.medal] < c.least*len(ticks) || 100*won[c.medal+1] > c.most*len(ticks) {
				t.Errorf("%s, %s: want %s in %d%% of the runs, and no better", arena.Name, c.name, c.medal, c.least)
			}
		}
	}
}

func TestFairPractice(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	ticks := runTimes(tutorial, sim.Map{}, *rounds, newcomerRacer)
	median, worst := ticks[len(ticks)/2]/second, ticks[len(ticks)-1]/second
	t.Logf("the newcomer finishes the practice in %d s at best, %d s in the median and %d s at worst", ticks[0]/second, median, worst)
	if median < 90 || median > 150 || worst > 240 {
		t.Error("want about two minutes")
	}
}

func TestABotFinishesEveryCourse(t *testing.T) {
	t.Parallel()
	run := func(mode sim.Mode, arena sim.Map) {
		ticks := runTimes(mode, arena, 1, func(int) player { return bot(sim.Insane) })
		if ticks[0] > 100*second {
			t.Errorf("%s %s took %d s", mode.Name, arena.Name, ticks[0]/second)
		}
	}
	run(tutorial, sim.Map{})
	for _, arena := range Game().Maps {
		run(timeTrial, arena)
	}
}
