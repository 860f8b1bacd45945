package round_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/sim"
)

func newParlour(mode string, seed uint64, tickRate int) (*sim.Game, *round.Round) {
	game, _ := parlour.Game()
	game.TickRate = tickRate
	return &game, round.New(&game, round.Setup{Room: spec.Room{Options: spec.Options{Mode: mode}.Complete(&game)}, Seed: seed})
}

func tickOn(r *round.Round, lineup round.Lineup) {
	if !r.Wait(lineup) {
		r.Step(lineup, new(sim.BySeat[sim.Input]), new(sim.Scene))
	}
}

var parlourPeople = round.Lineup{1: {Player: round.Player{ID: 1}}, 2: {Player: round.Player{ID: 2}}}

// playParlour has people answer now and then, and come and go, beside a bot.
func playParlour(mode string, seed uint64) (*sim.Game, *round.Round) {
	game, r := newParlour(mode, seed, 2)
	random, lineup := rand.New(rand.NewPCG(seed, 0)), parlourPeople
	lineup[3].Player = round.BuiltIn
	for i := 0; i < 400 && !r.Over(); i++ {
		seat := sim.Seat(1 + random.IntN(2))
		switch random.IntN(40) {
		case 0, 1:
			r.Answer(seat, sim.Answer{Choice: random.IntN(parlour.Finish)})
		case 2, 3:
			r.Answer(seat, sim.Answer{Line: "word"})
		case 4:
			lineup[seat].Away = !lineup[seat].Away
		case 5:
			lineup[2].ID = 2 - lineup[2].ID
		}
		tickOn(r, lineup)
	}
	return game, r
}

func TestAJournalOfAnswersRebuildsItsRound(t *testing.T) {
	answers := 0
	for seed := range uint64(30) {
		game, played := playParlour([]string{"calm", "timed", "busy"}[seed%3], seed)
		rebuilt, err := round.Rebuild(game, played.Journal())
		if err != nil || !reflect.DeepEqual(rebuilt.Journal(), played.Journal()) {
			t.Fatalf("seed %d: another journal, %v", seed, err)
		}
		for seat := sim.Seat(1); seat <= 3; seat++ {
			if !reflect.DeepEqual(rebuilt.Turn(seat), played.Turn(seat)) || !reflect.DeepEqual(rebuilt.Standing(seat), played.Standing(seat)) {
				t.Errorf("seed %d, seat %d: %+v, want %+v", seed, seat, rebuilt.Turn(seat), played.Turn(seat))
			}
		}
		answers += len(played.Journal().Answers)
	}
	if answers < 100 {
		t.Errorf("only %d answers were played", answers)
	}
}

func TestAnotherDealOrAnswerIsNoticed(t *testing.T) {
	game, played := playParlour("calm", 3)
	for name, spoil := range map[string]func(*round.Journal){
		"secrets alone":    func(j *round.Journal) { j.Seed++ },
		"another choice":   func(j *round.Journal) { j.Answers[0].Value.Choice ^= 1 },
		"no such choice":   func(j *round.Journal) { j.Answers[0].Value.Choice = 9 },
		"no such seat":     func(j *round.Journal) { j.Answers[0].Seat = 200 },
		"answers are lost": func(j *round.Journal) { j.Answers = nil },
	} {
		journal := played.Journal()
		journal.Answers = slices.Clone(journal.Answers)
		spoil(&journal)
		if _, err := round.Rebuild(game, journal); !errors.Is(err, round.ErrDiffers) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestARoundWithNoClockStillHasBounds(t *testing.T) {
	for name, c := range map[string]struct {
		mode    string
		rate    int
		answers bool
		lasts   time.Duration
	}{
		"waiting":   {"calm", 1, false, 24 * time.Hour},
		"playing":   {"busy", 1, false, time.Hour},
		"answering": {"calm", 10, true, 20_001 * time.Second / 10},
	} {
		_, r := newParlour(c.mode, 1, c.rate)
		for !r.Over() {
			_ = c.answers && (r.Answer(1, sim.Answer{}) || r.Answer(2, sim.Answer{}))
			tickOn(r, parlourPeople)
		}
		if result := r.Result(time.Time{}, time.Time{}, func(round.Standing) string { return "" }); result.FullTime != c.lasts || !result.Finished {
			t.Errorf("%s: it lasted %v, want %v", name, result.FullTime, c.lasts)
		}
	}
}

// A tick of waiting, beside one in which the same match is stepped and painted.
func BenchmarkATickOfTurns(b *testing.B) {
	for name, mode := range map[string]string{"waiting": "calm", "stepping": "busy"} {
		b.Run(name, func(b *testing.B) {
			_, r := newParlour(mode, 1, 10)
			for b.Loop() {
				tickOn(r, parlourPeople)
				if r.Over() {
					_, r = newParlour(mode, 1, 10)
				}
			}
		})
	}
}
