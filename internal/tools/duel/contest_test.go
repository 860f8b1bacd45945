package duel_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/text/sheet"
	"github.com/hovershell/hovershell/internal/tools/duel"
	"github.com/hovershell/hovershell/internal/tools/duel/results"
	"github.com/hovershell/hovershell/server"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// classList saves names and commands, given in turn, in a folder of its own.
func classList(t *testing.T, cells ...string) string {
	file, text := filepath.Join(t.TempDir(), "class.csv"), "name,command\n"
	for i := 0; i < len(cells); i += 2 {
		text += cells[i] + `,"` + strings.ReplaceAll(cells[i+1], `"`, `""`) + "\"\n"
	}
	check(t, os.WriteFile(file, []byte(text), 0o644))
	return file
}

func contest(t *testing.T, o duel.Options) (r results.Report, log string) {
	t.Helper()
	o.JSON = true
	out, log, err := run(t.Context(), games(), o)
	check(t, err)
	check(t, json.Unmarshal([]byte(out), &r))
	return r, log
}

// stopAfter interrupts a league as it tells of a round.
func stopAfter(t *testing.T, round int, o duel.Options) error {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Jobs, o.Verbose, o.Patience = 1, true, time.Minute
	return duel.Run(ctx, games(), o, io.Discard, &lineWatcher{word: fmt.Sprintf("round %d:", round), seen: cancel})
}

func TestTheListsNamesAreInEveryRoundAndReplay(t *testing.T) {
	t.Parallel()
	o := duel.Options{
		Entrants: classList(t, "Rózsa Péter", bot("prompt"), "=<b>Kurt</b> Friedrich Gödel", "insane"), Bots: []string{"easy"},
		Rounds: 2, Jobs: 1, Settings: set("time", "5s"), Replays: t.TempDir(),
	}
	r, log := contest(t, o)
	wantText(t, log, "3 bots play 6 rounds: 2 for each pair", "It will take about")
	maps := map[string]bool{}
	for i, m := range r.Matches {
		recorded, err := recording.ReadFile(m.Replay)
		check(t, err)
		for _, p := range recorded.Players {
			if m.Round != i+1 || m.Map != recorded.Map || p.Name != m.Players[p.Seat-1] || p.Points != m.Score[p.Seat-1] || p.Won != (m.Winner == p.Name) {
				t.Errorf("the report has %+v, and the replay %+v", m, p)
			}
		}
		maps[m.Map] = true
	}
	if len(r.Matches) != 6 || len(maps) != 3 {
		t.Errorf("got %+v", r.Matches)
	}
	o.CSV = true
	out, log, err := run(t.Context(), games(), o)
	check(t, err)
	wantText(t, log+out, "This league is over", sheet.ByteOrderMark+"round,map,player_1,", "\r\n1,crossfire,Rózsa Péter,'=<b>Kurt</b> Friedrich Gödel,", "round-6.replay\r\n")
}

func TestAnEntrantMayCallItselfAnything(t *testing.T) {
	t.Parallel()
	_, log := contest(t, duel.Options{Entrants: classList(t, "Ada", bot("unnamed"), "Kurt", "easy"), Thinking: time.Hour})
	wantText(t, log, "Ada forfeits: its connection closed") // it joined, and then ended
}

func TestBrokenAndSlowEntrantsCostALeagueOnlyAFewRounds(t *testing.T) {
	t.Parallel()
	r, log := contest(t, duel.Options{
		Entrants: classList(t, "broken", "false", "tickless", bot("released"), "sound", "easy"), Rounds: 6, Jobs: 1, Thinking: 50 * time.Millisecond, Verbose: true,
	})
	if r.Players[2].Wins != 12 || strings.Count(log, "tickless forfeits: it kept the round waiting for over 50ms") != 3 {
		t.Errorf("got %+v\n%s", r.Players[2], log)
	}
}

func snakeLeague(t *testing.T) duel.Options {
	return duel.Options{Game: "snakes", Entrants: classList(t, "Ada", "easy", "Kurt", "normal", "Rózsa", "insane"), Rounds: 4, Seed: 1, Settings: set("time", "10s")}
}

func TestALeagueThatIsResumedEndsAsIfItHadNotStopped(t *testing.T) {
	t.Parallel()
	o := snakeLeague(t)
	want, _ := contest(t, o)
	sameAsWanted := func(got results.Report) {
		t.Helper()
		for i := range got.Matches {
			got.Matches[i].Replay = ""
		}
		if got.MatchesCSV() != want.MatchesCSV() || got.TableCSV() != want.TableCSV() {
			t.Errorf("got\n%s\nwant\n%s", got.MatchesCSV(), want.MatchesCSV())
		}
	}

	other := o
	other.Seed++
	contest(t, other) // a league that is over, and has no replays, makes way for another
	wantText(t, fmt.Sprint(stopAfter(t, 5, o)), "stopped after 5 of 12 rounds: run the same command again")
	got, log := contest(t, o)
	sameAsWanted(got)
	wantText(t, log, "Resuming after 5 rounds")
	got, log = contest(t, o)
	sameAsWanted(got)
	wantText(t, log, "This league is over")
	if left, _ := os.ReadDir(filepath.Dir(o.Entrants)); len(left) != 2 {
		t.Errorf("beside the list are %v", left)
	}

	// A power cut tears the last line, and empties a replay.
	o.Replays = t.TempDir()
	wantText(t, fmt.Sprint(stopAfter(t, 5, o)), "stopped after 5")
	path := filepath.Join(o.Replays, results.LogName)
	info, err := os.Stat(path)
	check(t, err)
	check(t, os.Truncate(path, info.Size()-20))
	check(t, os.Truncate(filepath.Join(o.Replays, "round-02.replay"), 0))
	wantText(t, fmt.Sprint(stopAfter(t, 7, o)), "stopped after 7")
	got, log = contest(t, o)
	sameAsWanted(got)
	wantText(t, log, "Resuming after 7 rounds")
}

func TestALeagueThatIsKilledResumesAndRunsOnlyOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	gate := filepath.Join(dir, "gate")
	// The second round waits for the gate.
	list := classList(t, "Ada", "easy", "Kurt", "normal", "Rózsa", fmt.Sprintf("[ -e %[1]s ] || { touch %[1]s; sleep 1000; }", gate))
	args := []string{"duel", "snakes", "--entrants", list, "--rounds", "1", "--jobs", "1", "--patience", "10m", "--replays", dir}
	first := exec.CommandContext(t.Context(), os.Args[0], args...)
	first.Env = append(os.Environ(), "TMPDIR="+dir)
	check(t, first.Start())
	host.Eventually(t, "the second round", func() bool { _, err := os.Stat(gate); return err == nil })
	var out strings.Builder
	wantText(t, fmt.Sprint(server.New(games()...).Run(t.Context(), args, &out, &out)), "another duel is running")
	check(t, first.Process.Kill())
	_ = first.Wait()
	check(t, server.New(games()...).Run(t.Context(), args, &out, &out))
	wantText(t, out.String(), "3 rounds, 1 of them from an earlier run")
}

func TestALeagueThatHasChangedIsNotResumed(t *testing.T) {
	t.Parallel()
	o := snakeLeague(t)
	o.Replays = t.TempDir()
	wantText(t, fmt.Sprint(stopAfter(t, 2, o)), "stopped after 2")
	list := func(cells ...string) func(*duel.Options) {
		return func(o *duel.Options) { o.Entrants = classList(t, cells...) }
	}
	for want, change := range map[string]func(*duel.Options){
		"its game was snakes":           func(o *duel.Options) { o.Game = "tanks" },
		"its --seed was 1":              func(o *duel.Options) { o.Seed = 2 },
		"its --rounds was 4":            func(o *duel.Options) { o.Rounds = 2 },
		"its --time was 10s":            func(o *duel.Options) { o.Settings = nil },
		"its --mode was race":           func(o *duel.Options) { o.Settings = set("mode", "battle") },
		"its --apples was the default":  func(o *duel.Options) { o.Settings = append(set("apples", "3"), o.Settings...) },
		"Rózsa was among its entrants":  list("Ada", "easy", "Kurt", "normal"),
		"in another order":              list("Kurt", "normal", "Ada", "easy", "Rózsa", "insane"),
		"easy was not among its entran": func(o *duel.Options) { o.Entrants, o.Bots = "", []string{"easy", "normal"} },
	} {
		changed := o
		change(&changed)
		_, _, err := run(t.Context(), games(), changed)
		wantText(t, fmt.Sprint(err), "has 2 of the 12 rounds of another league", want, "delete that file")
	}
	_, log := contest(t, o)
	wantText(t, log, "Resuming after 2 rounds")
}

func TestBotsOfTheCommandLinePlayAnewInTheSameFolder(t *testing.T) {
	t.Parallel()
	o := duel.Options{Game: "snakes", Rounds: 2, Replays: t.TempDir(), Settings: set("time", "10s")}
	o.Verbose = true
	for _, o.Bots = range [][]string{{"easy", "normal"}, {"easy", "normal", "insane"}} {
		wantText(t, fmt.Sprint(stopAfter(t, 1, o)), "stopped after 1")
		wantText(t, play(t, o, o.Bots...).log, "round 1:")
	}
}

func TestOnlyLateTicksCountAsThinking(t *testing.T) {
	t.Parallel()
	r := play(t, duel.Options{Thinking: time.Nanosecond, Settings: set("time", "1s")}, bot("prompt"), "easy")
	if p := r.Players[0]; p.Forfeits != p.LateTicks { // both are 0, unless the machine stalls
		t.Errorf("got %+v", r)
	}
}

func TestMendingAContestCostsOnlyTheRoundsThatItSpoiled(t *testing.T) {
	t.Parallel()
	installed := filepath.Join(t.TempDir(), "installed")
	list := func(kurt string) string {
		return classList(t, "Ada", "easy", "Kurt", kurt, "Rózsa", fmt.Sprintf("[ -e %q ] && %s", installed, bot("released")))
	}
	o := duel.Options{Entrants: list("Easy"), Replays: t.TempDir(), Jobs: 1, Thinking: time.Millisecond, Settings: set("time", "1s")}
	want := func(kurts, rozsas int, texts ...string) {
		t.Helper()
		r, log := contest(t, o)
		wantText(t, log, texts...)
		if r.Rounds != 3 || r.Players[1].Forfeits != kurts || r.Players[2].Forfeits != rozsas {
			t.Fatalf("got %+v\n%s", r.Matches, log)
		}
	}
	want(2, 2)
	o.Entrants = list("easy")
	want(0, 2, "Playing 2 rounds again: Kurt has another command")
	check(t, os.WriteFile(installed, nil, 0o644))
	want(0, 2, "Playing 2 rounds again: a bot did not start", "Resuming after 1 round", "see --thinking")
	want(0, 2, "This league is over")
	o.Thinking = time.Hour
	want(0, 0, "Playing 2 rounds again: a bot ran out of time", "Resuming after 1 round")
}
