package duel_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/internal/tools/duel"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

type report struct {
	Rounds, Draws int
	Players       []player
	// log is what went to stderr.
	log string
}

type player struct {
	Name                                                 string
	Wins, Draws, Losses, Forfeits, Points, Kills, Deaths int
	Score                                                float64
	Interval                                             [2]float64
	Beat                                                 []int
	LateTicks                                            int `json:"late_ticks"`
}

func games() []sim.Game {
	turns, _ := parlour.Game()
	return []sim.Game{tanks.Game(), snakes.Game(), turns}
}

func run(ctx context.Context, games []sim.Game, o duel.Options) (stdout, stderr string, err error) {
	o.Game, o.Rounds, o.Patience = cmp.Or(o.Game, "tanks"), cmp.Or(o.Rounds, 1), cmp.Or(o.Patience, time.Minute)
	var out, log strings.Builder
	err = duel.Run(ctx, games, o, &out, &log)
	return out.String(), log.String(), err
}

func play(t testing.TB, o duel.Options, bots ...string) (r report) {
	t.Helper()
	o.Bots, o.JSON = bots, true
	out, log, err := run(t.Context(), games(), o)
	if err == nil {
		err = json.Unmarshal([]byte(out), &r)
	}
	if err != nil {
		t.Fatalf("%v\n%s%s", err, out, log)
	}
	r.log = log
	return r
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in:\n%s", part, got)
		}
	}
}

func TestALeagueRanksTheBuiltInLevels(t *testing.T) {
	t.Parallel()
	options := duel.Options{Rounds: 4, Settings: set("time", "1m"), Bots: []string{"normal", "insane", "easy"}}
	r := play(t, options, options.Bots...)
	normal, insane, easy := r.Players[0], r.Players[1], r.Players[2]
	if r.Rounds != 12 || insane.Name != "insane" || !slices.Equal(insane.Beat, []int{4, 0, 4}) || normal.Wins <= easy.Wins {
		t.Errorf("got %+v", r)
	}
	// These 8 wins are on 4 seeds, and Wilson's interval for 4 of 4 starts at 4 / (4 + 1.96²).
	if insane.Score != 1 || insane.Interval != [2]float64{0.5101, 1} || insane.Kills <= insane.Deaths {
		t.Errorf("got %+v", insane)
	}
	table, _, _ := run(t.Context(), games(), options)
	wantText(t, strings.Join(strings.Fields(table), " "), "12 rounds", "100% 51% to 100% insane", "#1 - 4 4 insane")
}

func TestEachSeedAndMapIsPlayedFromBothSeats(t *testing.T) {
	t.Parallel()
	game, played := tanks.Game(), []sim.Settings{}
	game.New = func(settings sim.Settings) sim.Match {
		played = append(played, settings)
		return tanks.Game().New(settings)
	}
	_, log, err := run(t.Context(), []sim.Game{game}, duel.Options{Bots: []string{"easy", "easy"}, Rounds: 4, Settings: set("time", "1s"), Jobs: 1, Verbose: true})
	if err != nil || played[0] != played[1] || played[2] != played[3] || played[0].Seed == played[2].Seed {
		t.Errorf("error %v, or seeds that do not come in pairs", err)
	}
	wantText(t, log, "round 1: easy 0, easy #2 0, on crossfire: nobody wins", "round 4: easy #2 0, easy 0, on citadel")
}

func TestTheSeedDecidesTheResult(t *testing.T) {
	t.Parallel()
	options := duel.Options{Rounds: 2, Settings: set("time", "20s"), Seed: 7, Jobs: 1}
	first := play(t, options, bot("prompt"), "normal")
	options.Jobs = 2
	again := play(t, options, "ENCODING=0 "+bot("stumble"), "normal")
	again.Players[0].Name = first.Players[0].Name
	if !reflect.DeepEqual(first, again) || first.Players[0].Kills == 0 || first.Players[0].LateTicks > 0 {
		t.Errorf("first %+v\nthen  %+v", first, again)
	}
	options.Seed, options.Settings = 8, set("time", "1m")
	other := play(t, options, "insane", "normal")
	options.Seed = 9
	if reflect.DeepEqual(other, play(t, options, "insane", "normal")) {
		t.Errorf("two seeds gave %+v", other)
	}
}

func TestBotsThatNeverSendATickPlayInRealTime(t *testing.T) {
	need.FullRun(t, need.Clock)
	t.Parallel()
	began := time.Now()
	r := play(t, duel.Options{Settings: set("time", "6s"), Patience: 4 * time.Second}, bot("released"), bot("mute"))
	for _, p := range r.Players {
		if p.Forfeits > 0 || p.LateTicks != 6*30-1 || time.Since(began) < 6*time.Second {
			t.Errorf("after %v: %+v", time.Since(began), r)
		}
	}
}

func TestAGameOfTurnsWaitsOnlyForAnswers(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"calm", "timed", "busy"} {
		r := play(t, duel.Options{Game: "parlour", Settings: set("mode", mode), Rounds: 2}, bot("prompt"), "easy")
		if p := r.Players[0]; p.Points != 50+51 || p.Wins != 1 || r.Draws != 1 || p.LateTicks > 0 {
			t.Errorf("%s: got %+v", mode, r)
		}
	}
}

func TestReplaysHoldTheRoundsThatWereCounted(t *testing.T) {
	t.Parallel()
	for _, bots := range [][]string{{bot("prompt"), "insane"}, {"easy", "insane"}, {bot("crash"), "insane"}} {
		options := duel.Options{Rounds: 2, Settings: set("time", "20s"), Replays: filepath.Join(t.TempDir(), "new")}
		counted, kills, wins := play(t, options, bots...).Players[1], 0, 0
		for _, name := range []string{"round-1.replay", "round-2.replay"} {
			var out bytes.Buffer
			var summary recording.Summary
			err := server.New(games()...).Run(t.Context(), []string{"replay", filepath.Join(options.Replays, name), "--json"}, &out, &out)
			if err != nil || json.Unmarshal(out.Bytes(), &summary) != nil {
				t.Fatalf("%v\n%s", err, &out)
			}
			if best := summary.Players[0]; best.Name == "insane" && best.Won {
				kills, wins = kills+best.Kills, wins+1
			}
		}
		if wins != 2 || counted.Wins != 2 || kills != counted.Kills {
			t.Errorf("the replays have %d wins and %d kills, and the report %+v", wins, kills, counted)
		}
	}
	dir := t.TempDir()
	table, _, _ := run(t.Context(), games(), duel.Options{Game: "snakes", Bots: []string{"insane", "easy"}, Rounds: 10, Replays: dir})
	wantText(t, table, "Rounds that easy lost: 1 2 3 4 5 6 7 8 …\n", "replay "+filepath.Join(dir, "round-01.replay"))
}

func TestRequestsOutOfPlaceAreRefused(t *testing.T) {
	t.Parallel()
	wantText(t, play(t, duel.Options{Verbose: true}, bot("muddled"), "easy").log,
		"Send Join before Ready. (not_joined)", "Only the server sends Bye. (bad_message)", "answer: mine <nil>",
		"A duel does not serve ListRooms. (refused)", "That question is no longer open. (not_asked)",
		"asked Hello: *protocol.Welcome", "asked Ready: *protocol.RequestDone", "asked Rename: <nil> A duel does not serve")
}

func TestBadOptionsAreNamed(t *testing.T) {
	t.Parallel()
	two := []string{"easy", "easy"}
	for want, options := range map[string]duel.Options{
		`no game "chess". Choose from: tanks`: {Game: "chess", Bots: two},
		`no mode "golf"`:                      {Settings: set("mode", "golf"), Bots: two},
		`no map "moon"`:                       {Settings: set("map", "moon"), Bots: two},
		"survival has no rivals":              {Settings: set("mode", "survival"), Bots: two},
		"from 1s to 1h":                       {Settings: set("time", "2h"), Bots: two},
		"from 2 to 64 bots":                   {Bots: two[:1]},
		"command is empty":                    {Bots: []string{"easy", " "}},
		"--rounds must be":                    {Rounds: -1, Bots: two},
		"not a directory":                     {Replays: os.Args[0], Bots: two},
		"--jobs must be":                      {Jobs: 1000, Bots: two},
		"--patience must be":                  {Patience: -1, Bots: two},
	} {
		_, _, err := run(t.Context(), games(), options)
		wantText(t, fmt.Sprint(err), want)
	}
}

func TestAFaultInTheGameIsAnError(t *testing.T) {
	t.Parallel()
	game := tanks.Game()
	game.New = func(sim.Settings) sim.Match { panic("no arena") }
	_, _, err := run(t.Context(), []sim.Game{game}, duel.Options{Bots: []string{bot("prompt"), "easy"}})
	wantText(t, fmt.Sprint(err), "round 1: the game panicked: no arena")
}

// A lineWatcher calls a function when a word is first written.
type lineWatcher struct {
	word string
	seen func()
	once sync.Once
}

func (w *lineWatcher) Write(data []byte) (int, error) {
	if strings.Contains(string(data), w.word) {
		w.once.Do(w.seen)
	}
	return len(data), nil
}

func TestAnInterruptReportsTheRoundsSoFar(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var out strings.Builder
	options := duel.Options{Game: "snakes", Bots: []string{"easy", "insane"}, Rounds: 1000, Jobs: 1, Patience: time.Minute, Verbose: true}
	err := duel.Run(ctx, games(), options, &out, &lineWatcher{word: "round 8:", seen: cancel})
	wantText(t, fmt.Sprint(err, out.String()), "stopped after 8 of 1000 rounds", "8 rounds in", "The stronger is insane.")
}

func set(name, value string) []options.Setting { return []options.Setting{{Name: name, Value: value}} }
