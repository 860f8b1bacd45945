package tanks

import (
	"bytes"
	"flag"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/simtest"
)

// The properties run on a fixed seed, unless -rapid.seed gives another.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

func TestConformance(t *testing.T) { simtest.Run(t, Game()) }

func TestTheSeedDecidesTheMatch(t *testing.T) {
	end := func(seed int) sim.Scene { return brawl(seed).play(30 * second).scene() }
	sameMap := len(Game().Maps)
	if !reflect.DeepEqual(end(0), end(0)) || reflect.DeepEqual(end(0), end(sameMap)) {
		t.Error("a seed should give one match, and another seed another")
	}
}

// A transition is one step, with copies of what it started from.
type transition struct {
	*match
	tanksBefore  sim.BySeat[tank]
	shellsBefore []shell
	gridBefore   grid
}

var anyInput = rapid.Custom(func(t *rapid.T) sim.Input {
	part := rapid.OneOf(rapid.Int16Range(-1, 1), rapid.Int16())
	return sim.Input{
		Move:    sim.Direction{X: part.Draw(t, "move x"), Y: part.Draw(t, "move y")},
		Aim:     sim.Direction{X: part.Draw(t, "aim x"), Y: part.Draw(t, "aim y")},
		Buttons: sim.Buttons(rapid.Uint16().Draw(t, "buttons")),
	}
})

// forEveryStep plays four seats with arbitrary inputs, against bots that keep
// the kills coming.
func forEveryStep(t *testing.T, check func(*rapid.T, transition)) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		settings := seeded(rapid.SampledFrom(Game().Modes).Draw(t, "mode"), rapid.IntRange(0, 1<<20).Draw(t, "seed"))
		r := newRound(settings, slices.Repeat([]player{bot(sim.Insane)}, sim.MaxSeats)...)
		r.players = r.players[:4]
		for range 20 {
			copy(r.inputs[5:], rapid.SliceOfN(anyInput, 4, 4).Draw(t, "inputs"))
			for range rapid.IntRange(1, 60).Draw(t, "ticks") {
				step := transition{r.match, r.tanks, slices.Clone(r.shells), grid{r.columns, r.rows, bytes.Clone(r.tiles)}}
				r.play(1)
				check(t, step)
			}
		}
	})
}

// solidAt is kept apart from the rules' own tests for walls, which it checks.
func solidAt(g *grid, v vector) bool {
	return v.x < 0 || v.y < 0 || g.at(cell{v.x / tile, v.y / tile}) != floorTile
}

// deepInWall allows for the one unit by which a rounded point misses its line.
func deepInWall(g *grid, v vector) bool {
	return solidAt(g, v) && !slices.ContainsFunc(compass[:], func(way vector) bool { return !solidAt(g, v.plus(way)) })
}

func TestNoTankIsInAWall(t *testing.T) {
	forEveryStep(t, func(t *rapid.T, step transition) {
		for tank := range step.living {
			for _, way := range compass {
				if solidAt(&step.grid, tank.at.plus(way.scaled(hullHalf-1, 1))) {
					t.Fatalf("seat %d is in a wall at %v", tank.seat, tank.at)
				}
			}
		}
	})
}

func TestNoShellGoesThroughAWall(t *testing.T) {
	forEveryStep(t, func(t *rapid.T, step transition) {
		for _, s := range step.shells {
			from := step.tanks[s.owner].at
			if s.owner == sim.Nobody {
				from = s.at.minus(s.velocity)
			}
			if i := slices.IndexFunc(step.shellsBefore, func(old shell) bool { return old.id == s.id }); i >= 0 {
				from = step.shellsBefore[i].at
			}
			for i := range 17 {
				if at := from.plus(s.at.minus(from).scaled(i, 16)); deepInWall(&step.gridBefore, at) {
					t.Fatalf("a shell went from %v to %v through %v", from, s.at, at)
				}
			}
		}
	})
}

func TestEveryKillIsSomeonesDeath(t *testing.T) {
	seen := 0
	forEveryStep(t, func(t *rapid.T, step transition) {
		var kills, deaths sim.BySeat[int]
		for _, kill := range step.kills {
			seen++
			if (kill.Killer == sim.Nobody) != step.mode.Cooperative || kill.Cause.With == "" || !step.hostile(kill.Killer, kill.Victim) {
				t.Fatalf("%+v is not between enemies", kill)
			}
			kills[kill.Killer]++
			deaths[kill.Victim]++
		}
		for seat, before := range step.tanksBefore {
			after, died := step.tanks[seat], 0
			if before.alive() && !after.alive() {
				died = 1
			}
			earned := kills[seat] + capturePoints*(after.captures-before.captures)
			if deaths[seat] != died || !step.mode.Cooperative && earned != after.points-before.points {
				t.Fatalf("seat %d went from %+v to %+v, but the kills are %v", seat, before, after, step.kills)
			}
		}
	})
	if seen == 0 {
		t.Error("nobody died, so nothing was checked")
	}
}

func TestNoInputMovesOrFiresTooFast(t *testing.T) {
	forEveryStep(t, func(t *rapid.T, step transition) {
		for after := range step.living {
			before := &step.tanksBefore[after.seat]
			if before.id != after.id {
				continue
			}
			// Each axis rounds, which can add 1. What a boost adds must only fade.
			limit := max(topSpeed, before.velocity.length()) + 1
			if after.boosting() {
				limit = boostSpeed + 1
			}
			if after.cooldown > before.cooldown && before.cooldown > 1 {
				t.Fatalf("seat %d boosted with %d ticks to wait", after.seat, before.cooldown)
			}
			if after.at.minus(before.at).length() > limit || abs(turnBetween(before.aim, after.aim)) > turretTurn {
				t.Fatalf("seat %d went from %+v to %+v", after.seat, before.body, after.body)
			}
			unaided := tank{rapidUntil: before.rapidUntil}
			fired := after.loadedAt != before.loadedAt
			if fired && (step.tick < before.loadedAt || after.loadedAt-step.tick < min(step.reloadTimeOf(&unaided, &cannon), step.reloadTimeOf(&unaided, before.weapon))) {
				t.Fatalf("seat %d fired at tick %d, with %+v", after.seat, step.tick, before.gun)
			}
			fresh := slices.DeleteFunc(slices.Clone(step.shells), func(s shell) bool { return s.owner != after.seat || s.firedAt != step.tick })
			if len(fresh) > max(1, before.weapon.shells) || len(fresh) > 0 && !fired {
				t.Fatalf("seat %d has new shells %+v", after.seat, fresh)
			}
		}
	})
}
