package rooms_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// echo shows the seed as each seat's points, and its input's lag as its place.
type echo struct {
	duel
	seed uint64
}

func (e *echo) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	for seat, input := range inputs {
		e.scores[seat].Points, e.scores[seat].X = int(e.seed%1e6), int(input.Lag)
	}
	return nil
}

func inEchoWorld(t *testing.T, test func(*world)) {
	game := testGames()[0]
	game.TickRate, game.New = 30, func(s sim.Settings) sim.Match { return &echo{seed: s.Seed} }
	game.Modes = append(game.Modes, sim.Mode{Name: "waves", Cooperative: true, Daily: true, Seats: 2, RoundTime: 10 * time.Second})
	synctest.Test(t, func(t *testing.T) {
		w := &world{t: t, hub: hub.New(engine.New(engine.Config{Games: []sim.Game{game}}))}
		defer w.hub.Close("bye")
		test(w)
	})
}

func TestACooperativeModeHasItsOwnSeatsAndTimeAndNoBots(t *testing.T) {
	inEchoWorld(t, func(w *world) {
		frame := w.join("ada", room.Request{Options: spec.Options{Mode: "waves"}}).frame()
		want(w, "seats", frame.Room.Options.Seats, 2)
		want(w, "time", frame.Room.Options.RoundTime, 10*time.Second)
		want(w, "phase", frame.Room.Phase, room.Playing)
		want(w, "bots", bots(frame), 0)
		want(w, "a plain quick match", w.join("bob", room.Request{}).frame().Room.Mode.Name, "ffa")
		want(w, "too many seats", codeOf(w.hub.Check(room.Request{Options: spec.Options{Mode: "waves", Seats: 3}})), "bad_option")
	})
}

func TestADailyModeIsTheSameAllDay(t *testing.T) {
	inEchoWorld(t, func(w *world) {
		type deal struct {
			seed  int
			arena string
			day   round.Day
		}
		play := func(request room.Request) deal {
			request.Options.Mode = "waves"
			ada := w.join("ada", request)
			defer ada.Close()
			w.advance(12 * time.Second)
			return deal{ada.score().Points, ada.frame().Result.Map, ada.frame().Result.Day}
		}
		first := play(room.Request{})
		want(w, "day", first.day.String(), time.Now().UTC().Format(time.DateOnly))
		want(w, "in a private room", play(room.Request{Room: "den"}), first)
		other := map[string]string{"north": "south", "south": "north"}[first.arena]
		want(w, "on another map", play(room.Request{Options: spec.Options{Map: other}}), deal{first.seed, other, 0})
		want(w, "with more time", play(room.Request{Options: spec.Options{RoundTime: 11 * time.Second}}), deal{first.seed, first.arena, 0})
		w.advance(24 * time.Hour)
		want(w, "the next day", play(room.Request{}), deal{first.seed + 1, other, first.day + 1})
	})
}

func TestLagIsBelievedOnlyAsFarAsTheRoundTripBearsItOut(t *testing.T) {
	inEchoWorld(t, func(w *world) {
		ada := w.join("ada", room.Request{})
		w.advance(time.Second)
		for name, c := range map[string]struct {
			roundTrip   time.Duration
			behind, lag int
		}{
			"a near terminal":   {lag: 0},
			"a far terminal":    {roundTrip: 100 * time.Millisecond, lag: 3},
			"beyond the limit":  {roundTrip: time.Second, lag: 4},
			"an honest tick":    {roundTrip: 100 * time.Millisecond, behind: 2, lag: 2},
			"a false tick":      {behind: 20, lag: 0},
			"a false tick, far": {roundTrip: 60 * time.Millisecond, behind: 20, lag: 2},
			"a tick to come":    {roundTrip: 100 * time.Millisecond, behind: -9, lag: 0},
		} {
			ada.SetLatency(c.roundTrip)
			if c.behind != 0 {
				ada.Saw(uint32(int(ada.frame().Tick) - c.behind))
			}
			ada.Input(sim.Input{Lag: 200})
			w.advance(tick)
			want(w, name, ada.score().X, c.lag)
		}
	})
}
