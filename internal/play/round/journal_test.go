package round_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

// A moment is what went into a step, and what came of it.
type moment struct {
	before round.Journal
	lineup round.Lineup
	inputs sim.BySeat[sim.Input]
	kills  []sim.Kill
	scene  sim.Scene
}

// playAtRandom has people and bots come, go and press keys, from before the start to the end.
func playAtRandom(t *table, random *rand.Rand) (moments []moment) {
	direction := func() sim.Direction { return sim.Direction{X: int16(random.IntN(3) - 1), Y: int16(random.IntN(3) - 1)} }
	change := func() {
		seat := 1 + random.IntN(sim.MaxSeats)
		t.lineup[seat] = []round.Occupant{{}, {Player: round.BuiltIn}, person(int64(seat)), person(int64(seat)), {Player: round.Player{ID: int64(seat)}, Away: true}}[random.IntN(5)]
	}
	for range 20 {
		change()
		t.Paint(t.lineup, new(sim.Scene))
	}
	t.lineup[7], t.lineup[8] = round.Occupant{Player: round.BuiltIn}, round.Occupant{Player: round.BuiltIn}
	for !t.Over() {
		if random.IntN(10) == 0 {
			change()
		}
		seat := 1 + random.IntN(sim.MaxSeats)
		t.inputs[seat] = sim.Input{Seq: t.inputs[seat].Seq + 1, Move: direction(), Aim: direction(), Buttons: sim.Buttons(random.IntN(8)), Lag: uint8(random.IntN(5))}
		now := moment{before: t.Journal(), lineup: t.lineup, inputs: t.inputs}
		now.kills = slices.Clone(t.Step(t.lineup, &t.inputs, &now.scene))
		moments = append(moments, now)
	}
	return moments
}

func TestARoundRebuiltAtAnyTickGoesOnAsItDid(t *testing.T) {
	for _, game := range []sim.Game{tanks.Game(), snakes.Game(), clicks} {
		for i, mode := range game.Modes {
			t.Run(game.Name+"/"+mode.Name, func(t *testing.T) {
				t.Parallel()
				random := rand.New(rand.NewPCG(uint64(i), 7))
				original := newTable(&game, spec.Options{Mode: mode.Name, Bots: sim.Insane, RoundTime: 15 * time.Second}, uint64(i))
				moments := playAtRandom(original, random)
				// Every tick of the first second and a bit, and then a sample.
				for tick := 0; tick < len(moments); tick += 1 + random.IntN(1+tick/(game.TickRate+2)*40) {
					checkRebuilt(t, &game, moments[tick:], original.result())
				}
				checkRebuilt(t, &game, moments[len(moments)-1:], original.result())
			})
		}
	}
}

func checkRebuilt(t *testing.T, game *sim.Game, rest []moment, want *round.Result) {
	var journal round.Journal // as another process would get it
	encoded, err := json.Marshal(rest[0].before)
	if err = errors.Join(err, json.Unmarshal(encoded, &journal)); err != nil {
		t.Fatal(err)
	}
	rebuilt, err := round.Rebuild(game, journal)
	if err != nil {
		t.Fatal(err)
	}
	for i, m := range rest {
		var scene sim.Scene
		kills := rebuilt.Step(m.lineup, &m.inputs, &scene)
		if !slices.Equal(kills, m.kills) || scene.Scores != m.scene.Scores || scene.Terrain != m.scene.Terrain ||
			!slices.Equal(scene.Entities, m.scene.Entities) || string(scene.Board.Pixels) != string(m.scene.Board.Pixels) {
			t.Fatalf("rebuilt after %d steps, it differs %d later", journal.Ticks, i)
		}
	}
	if got := (&table{Round: rebuilt}); !rebuilt.Over() || !reflect.DeepEqual(got.result(), want) {
		t.Fatalf("rebuilt after %d steps, it ends as %+v, not %+v", journal.Ticks, got.result(), want)
	}
}

func TestAJournalThatNoLongerHoldsEndsItsRound(t *testing.T) {
	for name, damage := range map[string]func(*round.Journal){
		"another seed":     func(j *round.Journal) { j.Seed++ },
		"a lost input":     func(j *round.Journal) { j.Inputs = j.Inputs[:len(j.Inputs)/2] },
		"a lost checksum":  func(j *round.Journal) { j.Checksums = j.Checksums[:1] },
		"no such seat":     func(j *round.Journal) { j.Lineups[0].Seat = 200 },
		"beyond the clock": func(j *round.Journal) { j.Ticks++ },
	} {
		game := tanks.Game()
		original := newTable(&game, spec.Options{RoundTime: 3 * time.Second}, 1)
		playAtRandom(original, rand.New(rand.NewPCG(1, 1)))
		journal := original.Journal()
		damage(&journal)
		rebuilt, err := round.Rebuild(&game, journal)
		if !errors.Is(err, round.ErrDiffers) {
			t.Fatalf("%s: got %v", name, err)
		}
		if result := (&table{Round: rebuilt}).result(); result.Finished || result.Room.Rated {
			t.Errorf("%s: got %+v", name, result)
		}
	}
	if _, err := round.Rebuild(new(snakes.Game()), newTable(&clicks, spec.Options{}, 0).Journal()); err == nil {
		t.Error("another game took the journal")
	}
}
