package snakes

import (
	"slices"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

func TestEveryoneGetsTheSameApplesHoweverTheyPlay(t *testing.T) {
	same, all := 0, 0
	for seed := range uint64(10) {
		var apples [2][]point
		for i, level := range []sim.Level{sim.Insane, sim.Normal} {
			m := newMatch(sim.Settings{Mode: daily, Seed: seed})
			m.Join(1)
			for tick := 0; tick < 1000 && !m.Over(); tick++ {
				apples[i] = slices.Compact(append(apples[i], m.apples...))
				m.Step(&sim.BySeat[sim.Input]{1: m.Bot(1, level)})
			}
		}
		for i := range min(len(apples[0]), len(apples[1])) {
			all++
			if apples[0][i] == apples[1][i] {
				same++
			}
		}
	}
	// A few land on a snake, and go elsewhere.
	if all < 100 || same < all*9/10 {
		t.Errorf("%d of %d apples were in the same place", same, all)
	}
}

func TestADailyRunEndsAtAWall(t *testing.T) {
	m := newMatch(sim.Settings{Mode: daily})
	m.Join(1)
	for tick := 0; !m.Over(); tick++ {
		m.Step(&sim.BySeat[sim.Input]{})
		if tick > side {
			t.Fatal("the snake lives on")
		}
	}
}
