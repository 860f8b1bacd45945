package main

import (
	"bytes"
	"os"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestItIsUnderAHundredLines(t *testing.T) {
	source, err := os.ReadFile("main.go")
	if lines := bytes.Count(source, []byte("\n")); err != nil || lines >= 100 {
		t.Errorf("%d lines, error %v", lines, err)
	}
}

func TestItBeatsTheEasyBotOnEveryMap(t *testing.T) {
	onEveryMap(t, func(t *testing.T, arena sim.Map) {
		lead := 0
		for seat := sim.Seat(1); seat <= 2; seat++ {
			kills, deaths := duel(arena, uint64(seat), seat, false)
			t.Logf("seat %d: %d to %d", seat, kills, deaths)
			lead += kills - deaths
		}
		if lead <= 0 {
			t.Error("the example did not win")
		}
	})
}

// unstuck is how many kills of a motionless tank show that the bot gets about.
const unstuck = 3

func TestItDoesNotGetStuckOnTheWayToAMotionlessTank(t *testing.T) {
	onEveryMap(t, func(t *testing.T, arena sim.Map) {
		for seed := range uint64(25) {
			if kills, _ := duel(arena, seed, 1, true); kills < unstuck {
				t.Errorf("seed %d: %d kills in a minute", seed, kills)
			}
		}
	})
}

func onEveryMap(t *testing.T, test func(*testing.T, sim.Map)) {
	need.FullRun(t, need.Rounds)
	for _, arena := range tanks.Game().Maps {
		t.Run(arena.Name, func(t *testing.T) {
			t.Parallel()
			test(t, arena)
		})
	}
}

// duel plays up to a minute with no clock. The example's inputs arrive three
// ticks late, as over a link with 100 ms of round trip.
func duel(arena sim.Map, seed uint64, seat sim.Seat, motionless bool) (kills, deaths int) {
	game := tanks.Game()
	match, other := game.New(sim.Settings{Mode: game.Modes[0], Map: arena, Seed: seed}), 3-seat
	match.Join(1)
	match.Join(2)
	var scene sim.Scene
	var inputs sim.BySeat[sim.Input]
	onTheWay := make([]*protocol.Input, 3)
	for tick := range 60 * game.TickRate {
		scene.Clear()
		match.Paint(&scene)
		if motionless && scene.Scores[seat].Points >= unstuck {
			break
		}
		onTheWay = append(onTheWay, decide(stateOf(&scene, tick), uint32(seat)))
		inputs[seat], onTheWay = inputOf(onTheWay[0]), onTheWay[1:]
		if !motionless {
			inputs[other] = match.Bot(other, sim.Easy)
		}
		match.Step(&inputs)
	}
	return scene.Scores[seat].Points, scene.Scores[other].Points
}

func stateOf(scene *sim.Scene, tick int) *protocol.State {
	terrain := &protocol.Terrain{Columns: uint32(scene.Terrain.Columns), Rows: uint32(scene.Terrain.Rows), Tiles: scene.Terrain.Tiles}
	state := &protocol.State{Tick: uint32(tick), Terrain: terrain}
	for _, e := range scene.Entities {
		state.Entities = append(state.Entities, &protocol.Entity{Kind: e.Kind, Seat: uint32(e.Owner), X: e.X, Y: e.Y, Vx: e.VX, Vy: e.VY})
	}
	return state
}

func inputOf(in *protocol.Input) sim.Input {
	return sim.Input{
		Move:    sim.Direction{X: int16(in.GetMoveX()), Y: int16(in.GetMoveY())},
		Aim:     sim.Direction{X: int16(in.GetAimX()), Y: int16(in.GetAimY())},
		Buttons: sim.Buttons(in.GetButtons()),
	}
}
