package tanks

import (
	"slices"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

func (r *round) playAndPaint(scene *sim.Scene) {
	r.play(1)
	scene.Clear()
	r.Paint(scene)
}

func brawl(seed int) *round {
	return newRound(seeded(ffa, seed), slices.Repeat([]player{bot(sim.Normal)}, sim.MaxSeats)...)
}

// Scenes share the terrain's string, so a hit on cover has to make a new one.
func TestATickAllocatesOnlyForNewTerrain(t *testing.T) {
	r := brawl(0)
	scene := sim.Scene{Entities: make([]sim.Entity, 0, 64)}
	var changes float64
	allocations := testing.AllocsPerRun(1, func() {
		changes = 0
		for range 30 * second {
			before := r.terrain
			r.playAndPaint(&scene)
			if r.terrain != before {
				changes++
			}
		}
	})
	if allocations > changes {
		t.Errorf("%v allocations for %v changes of terrain", allocations, changes)
	}
}

// changedCells counts terminal cells, which are two pixels tall.
func changedCells(before, after *sim.Board) (n int) {
	for y := 0; y < after.Height; y += 2 {
		for x := range after.Width {
			if before.At(x, y) != after.At(x, y) || before.At(x, y+1) != after.At(x, y+1) {
				n++
			}
		}
	}
	return n
}

func TestABrawlChangesFewCells(t *testing.T) {
	const ticks = 20 * second
	for seed, m := range Game().Maps {
		r, cells := brawl(seed), 0
		var before, after sim.Scene
		r.Paint(&after)
		for range ticks {
			before, after = after, before
			r.playAndPaint(&after)
			cells += changedCells(&before.Board, &after.Board)
		}
		t.Logf("%s: %.1f cells a tick", m.Name, float64(cells)/ticks)
		if cells > 30*ticks {
			t.Error("each costs every terminal about 10 bytes")
		}
	}
}

// BenchmarkTick times the bots, the step and the painting together.
func BenchmarkTick(b *testing.B) {
	assisted := func(m *match, seat sim.Seat) sim.Input {
		turn := (m.tick/20 + int(seat)) * int(seat) * fullTurn / 8
		return sim.Input{Move: directionOf(turn), Aim: directionOf(2 * turn), Buttons: sim.Fire | sim.Assist}
	}
	for name, players := range map[string][]player{
		"empty":           nil,
		"8 people":        slices.Repeat([]player{assisted}, 8),
		"1 person 3 bots": {assisted, bot(sim.Normal), bot(sim.Normal), bot(sim.Normal)},
		"8 insane bots":   slices.Repeat([]player{bot(sim.Insane)}, 8),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			var r *round
			var scene sim.Scene
			for n := 0; b.Loop(); n++ {
				if n%roundTicks == 0 {
					r = newRound(seeded(ffa, n/roundTicks), players...)
				}
				r.playAndPaint(&scene)
			}
		})
	}
}
