package snakes

import (
	"slices"
	"testing"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/simtest"
)

var (
	up    = sim.Direction{Y: -1}
	down  = sim.Direction{Y: 1}
	west  = sim.Direction{X: -1}
	east  = sim.Direction{X: 1}
	coast = sim.Direction{}
)

func TestConformance(t *testing.T) { simtest.Run(t, Game()) }

func line(head point, heading sim.Direction, length int) (body []point) {
	for range length {
		body, head = append(body, head), head.minus(stepOf(heading))
	}
	return body
}

// staged seats the given bodies from 1, with the apples out of their way.
func staged(mode sim.Mode, bodies ...[]point) *match {
	m := newMatch(sim.Settings{Mode: mode})
	m.apples = []point{{1, 38}, {3, 38}, {5, 38}}
	for i, body := range bodies {
		s := &m.snakes[i+1]
		*s = snake{seat: sim.Seat(i + 1), body: body}
		s.heading = s.forward()
		for _, p := range body {
			m.count(p, +1)
		}
	}
	return m
}

// press steps once for each of seat 1's moves, and returns the kills.
func press(m *match, moves ...sim.Direction) (kills []sim.Kill) {
	for _, move := range moves {
		kills = append(kills, m.Step(&sim.BySeat[sim.Input]{1: {Move: move}})...)
	}
	return kills
}

func scores(m *match) sim.BySeat[sim.Score] {
	var scene sim.Scene
	m.Paint(&scene)
	return scene.Scores
}

func TestSteering(t *testing.T) {
	for name, c := range map[string]struct {
		from  point
		moves []sim.Direction
		want  point
	}{
		"two presses make a U-turn":      {point{10, 10}, []sim.Direction{up, west}, point{9, 9}},
		"a reversal is ignored":          {point{10, 10}, []sim.Direction{west, west}, point{12, 10}},
		"a swipe's longer part counts":   {point{10, 10}, []sim.Direction{{X: 900, Y: -32768}}, point{10, 9}},
		"a wall stops a racer":           {point{38, 10}, []sim.Direction{coast, coast, coast}, point{39, 10}},
		"a turn frees it":                {point{39, 10}, []sim.Direction{coast, down}, point{39, 11}},
		"a corner allows no reversal":    {point{39, 0}, []sim.Direction{up, west}, point{39, 0}},
		"a corner still has its way out": {point{39, 0}, []sim.Direction{up, down}, point{39, 1}},
	} {
		m := staged(race, line(c.from, east, startLength))
		press(m, c.moves...)
		if s := &m.snakes[1]; s.head() != c.want || len(s.body) != startLength {
			t.Errorf("%s: the snake is %v, want its head at %v", name, s.body, c.want)
		}
	}
}

func TestCrashes(t *testing.T) {
	mine := func() []point { return line(point{10, 10}, east, 4) }
	for name, c := range map[string]struct {
		bodies [][]point
		moves  []sim.Direction
		want   []sim.Kill
	}{
		"wall":             {[][]point{line(point{39, 5}, east, 4)}, []sim.Direction{coast}, []sim.Kill{{Victim: 1}}},
		"own body":         {[][]point{line(point{10, 10}, east, 5)}, []sim.Direction{up, west, down}, []sim.Kill{{Victim: 1}}},
		"own tail's place": {[][]point{mine()}, []sim.Direction{up, west, down}, nil},
		"another body":     {[][]point{mine(), line(point{11, 9}, up, 4)}, []sim.Direction{coast}, []sim.Kill{{Killer: 2, Victim: 1}}},
		"heads meet":       {[][]point{mine(), line(point{12, 10}, west, 4)}, []sim.Direction{coast}, []sim.Kill{{Killer: 2, Victim: 1}, {Killer: 1, Victim: 2}}},
		"heads swap":       {[][]point{mine(), line(point{11, 10}, west, 4)}, []sim.Direction{coast}, []sim.Kill{{Killer: 2, Victim: 1}, {Killer: 1, Victim: 2}}},
	} {
		var copies [][]point
		for _, body := range c.bodies {
			copies = append(copies, slices.Clone(body))
		}
		if m := staged(race, copies...); press(m, c.moves...) != nil || m.Over() {
			t.Errorf("%s: ended a race", name)
		}
		m := staged(battle, c.bodies...)
		if got := press(m, c.moves...); !slices.Equal(got, c.want) || m.Over() != (c.want != nil) {
			t.Errorf("%s: kills %v and over %v, want %v", name, got, m.Over(), c.want)
		}
	}
}

func TestABattleRanksByTimeAlive(t *testing.T) {
	m := staged(battle, line(point{39, 5}, east, 4), line(point{38, 7}, east, 4), line(point{9, 9}, east, 4))
	press(m, coast)
	if m.Over() {
		t.Fatal("over with two alive")
	}
	press(m, coast)
	if s := scores(m); !m.Over() || s[1].Rank >= s[2].Rank || s[2].Rank >= s[3].Rank {
		t.Errorf("over %v, scores %+v", m.Over(), s[1:4])
	}
}

func TestTheTenthAppleEndsARace(t *testing.T) {
	m := staged(race, line(point{10, 10}, east, startLength))
	for n := 1; n <= 10; n++ {
		m.apples[0] = point{10 + n, 10}
		press(m, coast)
		if got := len(m.snakes[1].body); got != startLength+n || scores(m)[1].Points != n || m.Over() != (n == 10) {
			t.Fatalf("after apple %d: length %d, %+v, over %v", n, got, scores(m)[1], m.Over())
		}
	}
}

func TestNobodyWhoKeepsStraightOnCrashesInTheFirstSecond(t *testing.T) {
	for seed := range uint64(32) {
		m := seated(battle, seed, sim.MaxSeats)
		if a, b := m.snakes[1].head(), m.snakes[2].head(); a.plus(b) != (point{side - 1, side - 1}) {
			t.Errorf("seed %d: seats 1 and 2 start at %v and %v, not opposite", seed, a, b)
		}
		if kills := press(m, make([]sim.Direction, second)...); kills != nil {
			t.Errorf("seed %d: %v", seed, kills)
		}
	}
}
