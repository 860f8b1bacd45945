package maptest

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

// lottery is a game whose map has a digit for each spawn: the chance in ten of a point at each of ten ticks.
type lottery struct {
	sim.Settings
	random *rand.Rand
	places []int
	scores sim.BySeat[sim.Score]
	ticks  int
}

func (m *lottery) Join(seat sim.Seat) {
	m.scores[seat] = sim.Score{Alive: true, X: m.places[seat-1]}
}
func (m *lottery) Leave(sim.Seat)                    {}
func (m *lottery) Over() bool                        { return m.ticks == 10 }
func (m *lottery) Bot(sim.Seat, sim.Level) sim.Input { return sim.Input{} }

func (m *lottery) Step(*sim.BySeat[sim.Input]) []sim.Kill {
	m.ticks++
	for seat, score := range m.scores {
		if score.Alive && m.random.IntN(10) < int(m.Map.Text[score.X]-'0') {
			m.scores[seat].Points++
		}
	}
	return nil
}

func (m *lottery) Paint(scene *sim.Scene) {
	scene.Board.Reset(4, 2, []sim.Color{{Glyph: ' '}})
	scene.Scores = m.scores
}

var lotteryGame = sim.Game{
	Name: "lottery", TickRate: 10, Seats: 4, Modes: []sim.Mode{{Name: "ffa"}, {Name: "teams", Teams: true}},
	New: func(s sim.Settings) sim.Match {
		m := &lottery{Settings: s, random: s.Rand(0), places: s.Rand(1).Perm(4)}
		if s.Mode.Teams {
			m.places = []int{0, 3, 1, 2} // blue has the left half
		}
		return m
	},
}

func mustReport(t *testing.T, game sim.Game, text string, wanted ...string) {
	t.Helper()
	var out strings.Builder
	if err := Run(t.Context(), &game, sim.Map{Name: "own", Text: text}, Options{Rounds: minRounds, Bots: "normal"}, &out); err != nil {
		t.Fatal(err)
	}
	for _, want := range wanted {
		if !strings.Contains(out.String(), want) {
			t.Errorf("there is no %q in:\n%s", want, &out)
		}
	}
}

func TestAFavouredSpawnOrSideIsNamed(t *testing.T) {
	mustReport(t, lotteryGame, "4444", "|abcd|", "No spawn is clearly favoured or weak.", "Neither side is clearly favoured.")
	mustReport(t, lotteryGame, "4914", "Favoured spawns: b. Weak spawns: c.", "Blue is favoured.")
	mustReport(t, lotteryGame, "3339", "Favoured spawns: d. Weak spawns: none.", "Red is favoured.")
	mustReport(t, lotteryGame, "0000", "the spawns cannot be compared", "too few to compare the sides")
}

func TestTheMarginHoldsAsOftenAsItSays(t *testing.T) {
	const trials = 2000
	random, held := rand.New(rand.NewPCG(1, 2)), 0
	for range trials {
		var rounds []sample
		for range minRounds {
			// One side's luck lasts for a round, so points are not independent.
			points, luck := random.IntN(20), random.Float64()
			rounds = append(rounds, sample{float64(points) * luck, float64(points)})
		}
		if ratio(rounds).lean(0.5, 0, 1) == 0 {
			held++
		}
	}
	if held < trials*93/100 || held > trials*97/100 {
		t.Errorf("it held %d times in %d", held, trials)
	}
}

func TestALopsidedTankMapIsFoundOut(t *testing.T) {
	need.FullRun(t, "plays hundreds of rounds")
	game := tanks.Game()
	game.Modes = game.Modes[2:3]
	// Blue's spawns guard its base, and red's are at the far end from theirs.
	const lopsided = `.............................
.S..S..S.....................
.............................
.S.A.S.....................B.
.............................
.S..S..S.....................
.............................`
	if err := game.CheckMap(lopsided); err != nil {
		t.Fatal(err)
	}
	mustReport(t, game, lopsided, "ctf, with 8 normal bots", "is favoured.")
	mustReport(t, game, game.Maps[0].Text, "Neither side is clearly favoured.")
}

func TestAnInterruptEndsTheRounds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Run(ctx, &lotteryGame, sim.Map{Text: "4444"}, Options{Rounds: maxRounds}, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
