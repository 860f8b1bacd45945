package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/hovershell/hovershell/migrations"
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
	expectError(t, Backup(t.Context(), dir, filepath.Join(empty, "missing", "copy.db")), os.ErrNotExist, filepath.Join("missing", "copy.db"))
	check(t, os.WriteFile(path, []byte("this is not a database, though it once was"), 0o600))
	expectError(t, Backup(t.Context(), dir, target), nil, "cannot copy")
	expectError(t, WriteBackup(t.Context(), dir, io.Discard), nil, "the database is corrupt")
	if files, err := os.ReadDir(empty); err != nil || len(files) != 0 {
		t.Errorf("left behind: %v, %v", files, err)
	}
}

func TestKill9LeavesNoPartOfACopyUnderItsName(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	db := adminConnection(t, filepath.Join(dir, databaseFile))
	schema, err := goose.NewProvider(goose.DialectSQLite3, db, migrations.Files)
	check(t, err)
	_, err = schema.UpTo(t.Context(), 8)
	check(t, err)
	_, err = db.Exec(`CREATE TABLE ballast AS
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 400) SELECT zeroblob(100000) FROM n`)
	check(t, errors.Join(err, db.Close()))

	for role, name := range map[string]string{"backup": "copy.db", "open": databaseFile + ".schema-"} {
		find := func(prefix string) []string {
			found, err := filepath.Glob(filepath.Join(dir, prefix+name+"*"))
			check(t, err)
			return found
		}
		c := startChild(t, role, dir, filepath.Join(dir, name))
		eventually(t, "the copy has begun", func() bool { return len(find("*")) > 0 })
		_ = c.cmd.Process.Kill() // it may have finished
		_ = c.cmd.Wait()
		for _, whole := range find("") {
			expectRows(t, adminConnection(t, whole), `SELECT count(*) FROM ballast`, "400")
		}
	}
	openFixture(t, dir)
	if drafts, err := filepath.Glob(filepath.Join(dir, "."+databaseFile+"*")); err != nil || len(drafts) > 0 {
		t.Errorf("the next start left %v, %v", drafts, err)
	}
}

func TestCommitsAreSynced(t *testing.T) {
	t.Parallel()
	const full = "2"
	expectRows(t, newFixture(t).writer.db, `PRAGMA synchronous`, full)
}
