package snakes

import (
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/sim"
)

const roundTicks = 120 * second

func seated(mode sim.Mode, seed uint64, players int) *match {
	m := newMatch(sim.Settings{Mode: mode, Seed: seed})
	for i := range players {
		m.Join(sim.Seat(i + 1))
	}
	return m
}

func stepBots(m *match, levels ...sim.Level) {
	var inputs sim.BySeat[sim.Input]
	for i, level := range levels {
		inputs[i+1] = m.Bot(sim.Seat(i+1), level)
	}
	m.Step(&inputs)
}

func TestAnAppleIsNeverOnASnake(t *testing.T) {
	for seed := range uint64(20) {
		m := seated(Game().Modes[seed%2], seed, sim.MaxSeats)
		for m.tick < roundTicks && !m.Over() {
			stepBots(m, slices.Repeat([]sim.Level{sim.Normal}, sim.MaxSeats)...)
			if !m.lethal && m.tick%3 == 0 {
				m.Leave(1)
				m.Join(1)
			}
			for s := range m.living {
				if len(m.apples) == 0 || slices.ContainsFunc(m.apples, func(p point) bool { return slices.Contains(s.body, p) }) {
					t.Fatalf("seed %d, tick %d: apples %v, snake %v", seed, m.tick, m.apples, s.body)
				}
			}
		}
	}
}

func TestHowOftenABotTakesAWrongTurn(t *testing.T) {
	for level, want := range map[sim.Level]int{sim.Normal: 25, sim.Insane: 0} {
		const moves = 10000
		m, wrong := seated(race, 1, 1), 0
		for range moves {
			steps, costs := m.options(&m.snakes[1])
			input := m.Bot(1, level)
			if costs[slices.Index(steps[:], stepOf(input.Move))] > slices.Min(costs[:]) {
				wrong++
			}
			press(m, input.Move)
			if m.Over() {
				m = seated(race, uint64(m.tick+wrong), 1)
			}
		}
		t.Logf("%s: %d wrong turns in %d", level, wrong, moves)
		if abs(100*wrong-want*moves) > want*moves/10 {
			t.Errorf("%s: want %d%%", level, want)
		}
	}
}

// duels returns the wins of seats 1 and 2.
func duels(mode sim.Mode, rounds uint64, first, second sim.Level) (won, lost int) {
	for seed := range rounds {
		m := seated(mode, seed, 2)
		for m.tick < roundTicks && !m.Over() {
			stepBots(m, first, second)
		}
		s := scores(m)
		switch slices.Compare([]int{s[1].Rank, s[1].Points}, []int{s[2].Rank, s[2].Points}) {
		case 1:
			won++
		case -1:
			lost++
		}
	}
	return won, lost
}

func TestFairness(t *testing.T) {
	need.FullRun(t, need.Rounds)
	for _, mode := range Game().Modes {
		for _, pair := range [][2]sim.Level{{sim.Normal, sim.Easy}, {sim.Insane, sim.Normal}} {
			won, _ := duels(mode, 100, pair[0], pair[1])
			t.Logf("%s: %s beats %s in %d of 100", mode.Name, pair[0], pair[1], won)
			if won < 75 {
				t.Error("want 75")
			}
		}
		won, lost := duels(mode, 200, sim.Normal, sim.Normal)
		t.Logf("%s: seat 1 wins %d, seat 2 wins %d", mode.Name, won, lost)
		if abs(won-lost) > 40 {
			t.Error("a seat has an edge")
		}
	}
}

func TestATickDoesNotAllocate(t *testing.T) {
	for _, mode := range Game().Modes {
		m := seated(mode, 1, 2)
		var scene sim.Scene
		if allocations := testing.AllocsPerRun(1, func() {
			for range 50 {
				stepBots(m, sim.Insane, sim.Insane)
				scene.Clear()
				m.Paint(&scene)
			}
		}); allocations > 0 {
			t.Errorf("%s: %v allocations in 50 ticks", mode.Name, allocations)
		}
	}
}
