package store

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

func TestABackupUnderWritesIsConsistent(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann := f.person("ann")
	f.RecordKill(kill(1, 0, ann, guest))
	f.settle()
	done := make(chan struct{})
	var playing sync.WaitGroup
	playing.Go(func() {
		for seq, ticks := 0, time.Tick(5*time.Millisecond); ; seq++ {
			select {
			case <-ticks:
				f.RecordKill(kill(2, seq, ann, guest))
			case <-done:
				return
			}
		}
	})
	defer playing.Wait()
	defer close(done)

	for _, role := range slices.Repeat([]string{"backup", "stream backup"}, 5) {
		moved := t.TempDir()
		startChild(t, role, f.dir, filepath.Join(moved, databaseFile)).expect("done")
		if files, err := os.ReadDir(moved); err != nil || len(files) != 1 {
			t.Errorf("the backup is %v, %v", files, err)
		}
		restored := openFixture(t, moved)
		restored.expect(`PRAGMA integrity_check`, "ok")
		restored.expect(`SELECT name, kills = (SELECT count(*) FROM kills) FROM player_stats`, "ann|1")
		restored.expect(`PRAGMA journal_mode`, "wal")
	}
	check(t, f.Health())
}

func TestABackupOverwritesNothingAndLeavesNoScraps(t *testing.T) {
	t.Parallel()
	dir, path := usedFolder(t)
	file := filepath.Join(t.TempDir(), "it's a backup.db")
	check(t, Backup(t.Context(), dir, file))
	expectError(t, Backup(t.Context(), dir, file), nil, "never overwrites")
	expectRows(t, adminConnection(t, file), `SELECT kills FROM player_stats`, "300")

	empty := t.TempDir()
	target := filepath.Join(empty, "copy.db")
	expectError(t, Backup(t.Context(), empty, target), os.ErrNotExist, "no database to back up")
	expectError(t, Backup(t.Context(), dir, filepath.Join(empty, "missing", "copy.db")), os.ErrNotExist, "cannot write the backup")
	check(t, os.WriteFile(path, []byte("this is not a database, though it once was"), 0o600))
	expectError(t, Backup(t.Context(), dir, target), nil, "cannot copy")
	expectError(t, WriteBackup(t.Context(), dir, io.Discard), nil, "the database is corrupt")
	if files, err := os.ReadDir(empty); err != nil || len(files) != 0 {
		t.Errorf("left behind: %v, %v", files, err)
	}
}
