package library

import (
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// each is what the sample takes on disk.
const each = 2 * block

// A fixture is a library on a real folder and database, and a fake clock.
type fixture struct {
	*Library
	t       *testing.T
	ada     int64
	matches int64
	isFull  atomic.Bool
	// from has the addresses of the players of the next rounds.
	from []netip.Prefix
}

func withLibrary(t *testing.T, c Config, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) {
		f, data := &fixture{t: t}, t.TempDir()
		var err error
		c.Log, c.Dir = slog.New(slog.DiscardHandler), filepath.Join(data, "replays")
		c.Store, err = store.Open(data, c.Log)
		f.must(err)
		defer func() { f.Close(); f.must(c.Store.Close()) }()
		f.reopen(c)
		f.ada = f.register("ada")
		test(f)
	})
}

func (f *fixture) register(name string) int64 {
	account, err := f.Store.Register(f.t.Context(), name, false, store.Credential{Kind: store.Key, Secret: name})
	f.must(err)
	return account.ID
}

func (f *fixture) reopen(c Config) {
	f.Close()
	f.Library = open(c, func(string) (int64, error) {
		return map[bool]int64{true: reserve, false: 1 << 40}[f.isFull.Load()], nil
	})
	synctest.Wait()
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// add has ada win each round. One whose ID starts with "cup" is a tournament's.
func (f *fixture) add(ids ...string) {
	for _, id := range ids {
		r, err := recording.ReadFile("../recording/testdata/snakes-battle.replay")
		f.must(err)
		r.Player(1).Name, r.Player(1).Account = "ada", f.ada
		f.matches++
		result := &round.Result{ID: f.matches, Replay: id, Ended: time.Now(), Room: spec.Room{Tournament: map[bool]string{true: "cup"}[strings.HasPrefix(id, "cup")]}}
		f.Add(result, r, f.from...)
		time.Sleep(time.Second)
		synctest.Wait()
	}
}

func (f *fixture) wantFiles(want string) {
	f.t.Helper()
	synctest.Wait()
	paths, _ := filepath.Glob(filepath.Join(f.Dir, "*"))
	got := strings.NewReplacer(f.Dir+string(filepath.Separator), "", recording.Extension, "").Replace(strings.Join(paths, " "))
	rows, err := f.Store.OldestReplays(f.t.Context(), time.Time{}, -1)
	if got != want || err != nil || len(rows) != len(paths) {
		f.t.Fatalf("the files are %q, want %q; the rows are %v, %v", got, want, rows, err)
	}
}

func (f *fixture) wantName(id, served, onDisk string) {
	f.t.Helper()
	got, err := f.Get(f.t.Context(), id)
	f.must(err)
	file, err := recording.ReadFile(f.path(id))
	f.must(err)
	if got.Player(1).Name != served || file.Player(1).Name != onDisk {
		f.t.Fatalf("%s is served with %s and kept with %s, want %s and %s", id, got.Player(1).Name, file.Player(1).Name, served, onDisk)
	}
}

func TestTheOldestGoFirstAndTournamentsLastUpToHalfTheSpace(t *testing.T) {
	withLibrary(t, Config{Space: 3*each + 1}, func(f *fixture) {
		f.add("cup1", "a", "b", "c")
		f.wantFiles("b c cup1")
		f.add("cup2", "cup3")
		f.wantFiles("c cup2 cup3")
		f.add("d", "cup4")
		f.wantFiles("cup3 cup4 d")
		if _, err := f.Get(f.t.Context(), "a"); refusal.Code(err) != "not_found" {
			t.Errorf("a replay that has gone gives %v", err)
		}
	})
}

func TestALowerLimitRemovesNothingAtOnce(t *testing.T) {
	withLibrary(t, Config{Space: 1 << 30}, func(f *fixture) {
		f.add("a", "b", "c", "d")
		c := f.Config
		c.Space = 0
		f.reopen(c)
		f.add("sent") // as by a node that records
		f.wantFiles("a b c d")

		var log strings.Builder
		c.Space, c.Log = 2*each, slog.New(slog.NewTextHandler(&log, nil))
		f.reopen(c)
		f.wantFiles("a b c d")
		for _, step := range [][2]string{{"e", "c d e"}, {"f", "e f"}, {"g", "f g"}} {
			f.add(step[0])
			f.wantFiles(step[1])
		}
		if !strings.Contains(log.String(), `msg="deleted replays" count=2 cause="their space is full"`) {
			t.Errorf("the log is\n%s", &log)
		}
	})
}

func TestFilesThatTheHostHasRemovedFreeTheirSpace(t *testing.T) {
	withLibrary(t, Config{Space: 1 << 30}, func(f *fixture) {
		f.add("a", "b", "c", "d", "e", "f", "g", "h")
		f.must(os.RemoveAll(f.Dir))
		c := f.Config
		c.Space = each
		f.reopen(c)
		f.add("i", "j", "k", "l")
		f.wantFiles("l")
	})
}

func TestOldReplaysArePruned(t *testing.T) {
	withLibrary(t, Config{Space: 1 << 30, Keep: time.Hour}, func(f *fixture) {
		f.add("cup1", "a")
		time.Sleep(time.Hour)
		f.add("b")
		f.wantFiles("b")
	})
}

func TestOnANearlyFullDiskTheyDoNotGrow(t *testing.T) {
	withLibrary(t, Config{Space: 1 << 30}, func(f *fixture) {
		f.isFull.Store(true)
		f.add("a")
		f.wantFiles("")
		f.isFull.Store(false)
		f.add("b", "c")
		f.isFull.Store(true)
		f.add("d")
		f.wantFiles("c d")
	})
}

func TestAFailedWriteCostsOnlyItsReplay(t *testing.T) {
	withLibrary(t, Config{Space: 1 << 30}, func(f *fixture) {
		f.must(os.WriteFile(f.Dir, nil, 0o600))
		f.add("a")
		f.must(errors.Join(os.Remove(f.Dir), f.Store.Health()))
		f.add("b")
		f.wantFiles("b")
	})
}

func TestAReplayWaitsForTheDatabaseAndCanBeWatchedMeanwhile(t *testing.T) {
	withLibrary(t, Config{Space: 1 << 30}, func(f *fixture) {
		db, err := sql.Open("sqlite", filepath.Join(f.Dir, "..", "hovershell.db")+"?_txlock=immediate")
		f.must(err)
		lock, err := db.Begin()
		f.must(err)
		f.add("a")
		watched, err := f.Get(f.t.Context(), "a")
		f.must(errors.Join(err, lock.Rollback(), db.Close()))
		if name := watched.Player(1).Name; name != "ada" {
			t.Errorf("meanwhile ada is called %s", name)
		}
		time.Sleep(2 * retryAfter)
		f.wantFiles("a")
		f.wantName("a", "ada", "ada")
	})
}

func TestANameFollowsItsAccountAndLeavesWithIt(t *testing.T) {
	withLibrary(t, Config{Space: 1 << 30}, func(f *fixture) {
		f.add("a", "b")
		f.wantName("a", "ada", "ada")
		grace := f.register("grace")
		f.must(f.Store.Merge(f.t.Context(), f.ada, grace))
		f.wantName("a", "grace", "ada")
		f.must(f.Store.Delete(f.t.Context(), grace))
		f.wantName("a", plaintext.DeletedName, "ada")
		f.reopen(f.Config) // as after a crash, before the files were reached
		f.add("late")
		for _, id := range []string{"a", "b", "late"} {
			f.wantName(id, plaintext.DeletedName, plaintext.DeletedName)
		}
	})
}

func TestFilesThatTheDatabaseLacksAreCounted(t *testing.T) {
	withLibrary(t, Config{Space: 2 * each}, func(f *fixture) {
		f.add("a")
		f.must(errors.Join(f.Store.RemoveReplay(f.t.Context(), "a"), os.Chtimes(f.path("a"), time.Time{}, time.Now())))
		f.reopen(f.Config)
		f.wantName("a", plaintext.DeletedName, plaintext.DeletedName) // nothing says that the account still exists
		f.add("b", "c")
		f.wantFiles("b c")
	})
}

func TestABadIDOrFileIsRefusedInWords(t *testing.T) {
	withLibrary(t, Config{Space: 1 << 30}, func(f *fixture) {
		f.add("a", "b")
		f.must(os.Truncate(f.path("b"), 100))
		for id, want := range map[string]string{"A": "<nil>", "b": "cut short", "../replays/a": "no replay", "": "no replay"} {
			if _, err := f.Get(f.t.Context(), id); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(fmt.Sprint(err), f.Dir) {
				t.Errorf("%q gives %v, want %s", id, err, want)
			}
		}
	})
}

func TestAReplayThatComesTwiceBringsNoErasedNameBack(t *testing.T) {
	withLibrary(t, Config{Space: 3 * each}, func(f *fixture) {
		f.add("a")
		f.must(f.Store.Delete(f.t.Context(), f.ada))
		f.Tidy()
		synctest.Wait()
		f.add("a")
		f.must(f.Flush(f.t.Context()))
		f.wantFiles("a")
		f.wantName("a", "(deleted)", "(deleted)")
	})
}
