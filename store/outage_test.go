package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/test/need"
)

func TestResultsWaitOutALock(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann := f.person("ann")
	unlock := f.lock()
	for seq := range 500 {
		f.RecordKill(kill(1, seq, ann, builtIn))
	}
	eventually(t, "the lock is noticed", func() bool { return f.Health() != nil })
	expectError(t, f.Health(), ErrUnavailable, "the database is locked; writes waiting: 500")

	_, err := f.Find(t.Context(), keyOf("ann"))
	check(t, err)
	_, err = f.Profile(t.Context(), "ann", 0)
	check(t, err)
	// In turn, each waiting out the busy timeout, these would take 17 minutes.
	var newcomers sync.WaitGroup
	for i := range 2000 {
		newcomers.Go(func() {
			name := fmt.Sprint("new", i)
			_, err := f.Register(t.Context(), name, false, keyOf(name))
			expectError(t, err, ErrUnavailable, "the database is locked")
		})
	}
	newcomers.Wait()

	unlock()
	eventually(t, "the recovery is logged", func() bool { return f.log.count("takes writes again") == 1 })
	check(t, f.Health())
	f.expect(`SELECT name, kills FROM player_stats`, "ann|500")
	if n := f.log.count("cannot write"); n != 1 {
		t.Errorf("the outage was logged %d times", n)
	}
}

func TestHealthRecoversWithNothingQueued(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann := f.person("ann")
	unlock := f.lock()
	expectError(t, f.Rename(t.Context(), ann.ID, "anne"), ErrUnavailable, "locked")
	expectError(t, f.Health(), ErrUnavailable, "locked")
	unlock()
	eventually(t, "the store is healthy", func() bool { return f.Health() == nil })
}

func TestTheQueueIsBoundedAndCloseSaysWhatWasLost(t *testing.T) {
	need.FullRun(t, need.Clock)
	t.Parallel()
	f := newFixture(t)
	f.lock()
	most := maxBytes / (&write{Kill: &Kill{}}).size()
	for seq := range most + 7 {
		f.RecordKill(kill(1, seq, guest, builtIn))
	}
	eventually(t, "the loss is logged", func() bool { return f.log.count("being lost") == 1 })
	expectError(t, f.Health(), ErrUnavailable, fmt.Sprintf("writes waiting: %d, lost: 7", most))
	expectError(t, f.Close(), nil, "writes lost while the server ran: 7")
}

func TestARejectedWriteDoesNotHoldUpTheRest(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann := f.person("ann")
	_, err := f.admin.Exec(`CREATE TRIGGER picky BEFORE INSERT ON kills WHEN new.seq = 2 BEGIN SELECT raise(ABORT, 'not two'); END`)
	check(t, err)
	for seq := range 5 {
		f.RecordKill(kill(1, seq, ann, guest))
	}
	f.expect(`SELECT kills, (SELECT group_concat(seq) FROM kills) FROM player_stats`, "4|0,1,3,4")
	if f.log.count("not two") != 1 {
		t.Error("the rejection was not logged once")
	}
	expectError(t, f.Close(), nil, "writes lost while the server ran: 1")
}

func TestABusyStoreCommitsEveryTenthOfASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		for seq := range 60 {
			f.RecordKill(kill(1, seq, guest, builtIn))
			time.Sleep(time.Second / 30)
			synctest.Wait()
			if waiting, _ := f.queue.counts(); waiting > 4 {
				t.Fatalf("after %d ticks, %d kills are waiting", seq, waiting)
			}
		}
		f.expect(`SELECT count(*) FROM kills`, "60")
	})
}

func TestResultsWaitOutAFullDisk(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	c := startChild(t, "fill disk", dir)
	c.expect("the disk is full or failing; writes waiting: 300")
	c.expect("nothing can be saved just now: the disk is full")
	c.expect("done")
	check(t, c.cmd.Wait())
	f := openFixture(t, dir)
	f.expect(`SELECT name, kills, (SELECT count(*) FROM kills) FROM player_stats`, "ann|300|300")
	f.expect(`PRAGMA integrity_check`, "ok")
}

// playOnAFullDisk forbids the process to make the log any longer, for a while.
func playOnAFullDisk(dir string) error {
	ctx := context.Background()
	s, err := Open(dir, quiet)
	if err != nil {
		return err
	}
	ann, err := s.Register(ctx, "ann", false, keyOf("ann"))
	if err != nil {
		return err
	}
	log, err := os.Stat(filepath.Join(dir, databaseFile+"-wal"))
	if err != nil {
		return err
	}
	var roomy syscall.Rlimit
	err = errors.Join(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &roomy),
		syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(log.Size()), Max: roomy.Max}))
	if err != nil {
		return err
	}
	for seq := range 300 {
		s.RecordKill(kill(1, seq, Party{ID: ann.ID}, guest))
	}
	_, refused := s.Register(ctx, "bob", false, keyOf("bob"))
	fmt.Println(s.Health())
	fmt.Println(refused)
	_, err = s.Find(ctx, keyOf("ann"))
	if err := errors.Join(err, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &roomy)); err != nil {
		return err
	}
	for poll := time.Tick(time.Millisecond); s.Health() != nil; {
		<-poll
	}
	return nil // without Close, so that only the retries can have stored the kills
}

func TestSQLitesOwnFullErrorIsAnOutage(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	limit := func(pages int) {
		_, err := f.writer.db.Exec(fmt.Sprint("PRAGMA max_page_count = ", pages))
		check(t, err)
	}
	limit(1) // which means the present size
	for seq := range 1000 {
		f.RecordKill(kill(1, seq, guest, builtIn))
	}
	eventually(t, "the disk fills", func() bool { return f.Health() != nil })
	expectError(t, f.Health(), ErrUnavailable, "the disk is full;")
	limit(1 << 20)
	f.expect(`SELECT count(*) FROM kills`, "1000")
}
