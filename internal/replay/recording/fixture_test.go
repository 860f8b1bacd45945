package recording_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
)

func nameOf(s round.Standing) string { return fmt.Sprint("player", s.ID, "-", s.Seat) }

// A session is a round to play: people in the first seats, and built-in bots in the rest.
type session struct {
	game         sim.Game
	options      spec.Options
	people, bots int
	seed         uint64
}

// play runs the round to its end. People hold a course for a moment, never stop
// firing, and move a mouse on every tick, which is what packs worst.
func (s session) play(watch round.Watcher) *round.Round {
	setup := round.Setup{Room: spec.Room{Name: "den", Options: s.options.Complete(&s.game)}, Seed: s.seed}
	if len(s.game.Maps) > 0 {
		setup.Map = s.game.Maps[int(s.seed)%len(s.game.Maps)]
	}
	var (
		lineup round.Lineup
		inputs sim.BySeat[sim.Input]
		aims   sim.BySeat[float64]
		scene  sim.Scene
	)
	for seat := 1; seat <= s.people+s.bots; seat++ {
		lineup[seat].Player = round.BuiltIn
		if seat <= s.people {
			lineup[seat].Player = round.Player{ID: int64(seat)}
		}
	}
	r, random := round.New(&s.game, setup), rand.New(rand.NewPCG(s.seed, 1))
	for !r.Over() {
		for seat := 1; seat <= s.people; seat++ {
			in := &inputs[seat]
			if random.IntN(8) == 0 {
				in.Move = sim.Direction{X: int16(random.IntN(3) - 1), Y: int16(random.IntN(3) - 1)}
			}
			aims[seat] += random.NormFloat64() / 20
			in.Aim, in.Buttons = sim.Direction{X: int16(1000 * math.Cos(aims[seat])), Y: int16(1000 * math.Sin(aims[seat]))}, sim.Fire
			if turn := r.Turn(sim.Seat(seat)); turn.ID != 0 && random.IntN(3*s.game.TickRate) == 0 && !r.Answer(sim.Seat(seat), sim.Answer{}) {
				r.Answer(sim.Seat(seat), sim.Answer{Line: "word"})
			}
		}
		if r.Wait(lineup) {
			watch(r, nil, nil)
			continue
		}
		scene.Clear()
		watch(r, &scene, r.Step(lineup, &inputs, &scene))
	}
	return r
}

func resultOf(r *round.Round) *round.Result {
	started := time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	return r.Result(started, started, nameOf)
}

// record returns the round's file.
func (s session) record(t testing.TB, watchers ...round.Watcher) []byte {
	t.Helper()
	recorder := recording.NewRecorder(&s.game)
	r := s.play(func(r *round.Round, scene *sim.Scene, kills []sim.Kill) {
		for _, watch := range append(watchers, recorder.Tick) {
			watch(r, scene, kills)
		}
	})
	made, err := recorder.Finish(resultOf(r), nameOf)
	if err != nil {
		t.Fatal(err)
	}
	file, err := made.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func (s session) String() string {
	return s.game.Name + "-" + cmp.Or(s.options.Mode, s.game.Modes[0].Name)
}

func read(t testing.TB, file []byte) *recording.Recording {
	t.Helper()
	r, err := recording.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return r
}
