package duel

import (
	"testing"
	"time"
)

func TestALargerLeagueHasFewerRoundsForEachPair(t *testing.T) {
	for bots, want := range map[int]int{2: 100, 3: 100, 4: 66, 10: 8, 20: 2, 64: 2} {
		if got := defaultRounds(bots); got != want {
			t.Errorf("%d bots: got %d rounds, want %d", bots, got, want)
		}
	}
}

func TestTheEstimateComesEarlyAndIsCorrected(t *testing.T) {
	e := estimate{jobs: 2}
	for i, step := range []struct {
		took, elapsed time.Duration
		whole         bool
		want          string
	}{
		{0, 0, false, ""},
		{4 * time.Second, 4 * time.Second, true, ""},
		{5 * time.Second, 5 * time.Second, true, "It will take about 10 minutes."},
		{4 * time.Second, 8 * time.Second, true, ""},
		{17 * time.Second, 22 * time.Second, true, "It now looks like about 20 minutes more."},
	} {
		e.add(step.took, step.whole)
		if got := e.news(step.elapsed, 400-i); got != step.want {
			t.Errorf("step %d: got %q, want %q", i, got, step.want)
		}
	}
}
