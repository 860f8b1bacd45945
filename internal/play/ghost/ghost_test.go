package ghost

import (
	"math/rand/v2"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

func record(states []State) Track {
	var r Recorder
	for i, s := range states {
		r.Add(i+1, &sim.Score{X: s.X, Y: s.Y, Points: s.Points, Alive: s.Alive})
	}
	return r.Track()
}

func TestATrackGivesBackEveryTickInAnyOrder(t *testing.T) {
	for seed := range uint64(20) {
		random, states := rand.New(rand.NewPCG(seed, 0)), make([]State, 600)
		for i, now := 0, (State{Alive: true}); i < len(states); i++ {
			switch n := random.IntN(10 + 100*int(seed%3)); n {
			case 0:
				now = State{random.IntN(200) - 50, random.IntN(200), now.Points + random.IntN(5) - 1, random.IntN(4) > 0}
			case 1, 2, 3:
				now.X, now.Y = now.X+random.IntN(3)-1, now.Y+random.IntN(3)-1
			}
			states[i] = now
		}
		race := NewRace(record(states), false, 30)
		for i := range 2 * len(states) {
			if i >= len(states) {
				i = random.IntN(len(states))
			}
			if got := race.At(i + 1).State; got != states[i] {
				t.Fatalf("seed %d, tick %d: %+v, want %+v", seed, i+1, got, states[i])
			}
		}
	}
}

func TestAStoredTrackStillReads(t *testing.T) {
	race := NewRace(Track{255, 2, 20, 10, 0, 2, 7, 9*2 + 5, 255, 4, 22, 12, 6, 0}, false, 30)
	for tick, want := range map[int]State{0: {10, 5, 0, true}, 2: {11, 5, 0, true}, 4: {11, 5, 0, true}, 5: {11, 6, 0, true}, 99: {11, 6, 3, false}} {
		if got := race.At(tick).State; got != want {
			t.Errorf("tick %d: %+v, want %+v", tick, got, want)
		}
	}
}

func TestATrackIsSmallAndBounded(t *testing.T) {
	states := make([]State, 2*MaxTrack)
	for i := range states {
		states[i] = State{X: i, Alive: true}
	}
	if short, long := len(record(states[:1000])), len(record(states)); short > 1010 || long > MaxTrack+32 {
		t.Errorf("1,000 steps take %d bytes, and %d take %d", short, len(states), long)
	}
}

func TestAGapIsTakenAtEachPointAndGrowsOnceTheNextIsOverdue(t *testing.T) {
	states := make([]State, 60) // a point every two seconds
	for i := range states {
		states[i] = State{Points: (i + 1) / 20, Alive: true}
	}
	timed := NewRace(record(states), true, 10)
	for _, c := range []struct {
		tick, points int
		gap          string
	}{{0, 0, "level"}, {15, 1, "0.5 s ahead"}, {30, 1, "0.5 s ahead"}, {38, 1, "0.2 s ahead"}, {52, 1, "1.2 s behind"}, {53, 2, "1.3 s behind"}, {56, 3, "0.4 s ahead"}, {99, 4, "0.4 s ahead"}} {
		if got := timed.Against(c.tick, c.points).Gap; got != c.gap {
			t.Errorf("with %d at tick %d: %q, want %q", c.points, c.tick, got, c.gap)
		}
	}
	if got := NewRace(record(states), false, 10).Against(45, 0); got.Gap != "2 behind" || got.Lead != -2 {
		t.Errorf("by points: %+v", got)
	}
}

func FuzzTrack(f *testing.F) {
	f.Add([]byte{255, 2, 20, 10, 0, 2, 7, 250, 255, 1})
	f.Fuzz(func(t *testing.T, data []byte) {
		race := NewRace(data, true, 30)
		for tick := range 100 {
			if ghost := race.Against(tick, tick/10); ghost.State != NewRace(data, true, 30).At(tick).State {
				t.Fatalf("tick %d depends on the ticks before it", tick)
			}
		}
	})
}
