package store

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/need"
)

// playUntilKilled records a kill thirty times a second, and prints its number.
func playUntilKilled(dir string) error {
	const tick = time.Second / 30
	id, err := strconv.ParseInt(os.Args[2], 10, 64)
	if err != nil {
		return err
	}
	s, err := Open(dir, quiet)
	if err != nil {
		return err
	}
	var players []Party
	for _, name := range []string{"ann", "bob"} {
		a, err := s.Register(context.Background(), name, false, keyOf(name))
		if err != nil {
			return err
		}
		players = append(players, Party{ID: a.ID})
	}
	for seq, ticks := 0, time.Tick(tick); ; seq++ {
		s.RecordKill(kill(id, seq, players[0], players[1]))
		if seq%10 == 0 {
			s.RecordResult(match(id<<16|int64(seq), players...), nil)
		}
		fmt.Println(seq)
		<-ticks
	}
}

func TestKill9LosesNoKillOlderThanASecond(t *testing.T) {
	need.FullRun(t, need.Clock)
	const folders, crashes = 4, 25
	var all sync.WaitGroup
	for folder := range folders {
		all.Go(func() {
			t.Run(fmt.Sprint("folder ", folder), func(t *testing.T) {
				dir, random := t.TempDir(), rand.New(rand.NewPCG(1, uint64(folder)))
				for id := range crashes {
					checkAfterCrash(t, dir, id, crash(t, dir, id, random))
				}
			})
		})
	}
	all.Wait()
}

// crash kills a server at a random moment, now and then while it starts, and
// returns the number of kills that it had recorded.
func crash(t *testing.T, dir string, id int, random *rand.Rand) (recorded int) {
	c := startChild(t, "play", dir, strconv.Itoa(id))
	if id%5 != 0 {
		for last := 30 + random.IntN(20); recorded <= last; recorded++ {
			c.expect(strconv.Itoa(recorded))
		}
	}
	<-time.After(time.Duration(random.Int64N(int64(batchInterval))))
	check(t, c.cmd.Process.Kill())
	for c.lines.Scan() {
		recorded++
	}
	if err := c.cmd.Wait(); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Fatalf("the server ended by itself: %v", err)
	}
	return recorded
}

// checkAfterCrash looks at a copy, so that the next server has to recover the
// folder as the crash left it.
func checkAfterCrash(t *testing.T, dir string, id, recorded int) {
	scratch := filepath.Join(t.TempDir(), "copy")
	check(t, os.CopyFS(scratch, os.DirFS(dir)))
	f := openFixture(t, scratch)
	f.expect(`PRAGMA integrity_check`, "ok")
	old := max(recorded-30, 0)
	f.expect(fmt.Sprintf(`SELECT count(*) FROM kills WHERE match_id = %d AND seq < %d`, id, old), strconv.Itoa(old))
	f.expect(`SELECT total(kills) - (SELECT count(*) FROM kills), total(deaths - kills),
		total(games_played) - (SELECT count(*) FROM entries), total(wins) - (SELECT count(*) FROM matches) FROM player_stats`, "0|0|0|0")
	check(t, f.Close())
}
