package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// restored stops the store, restores a file, and starts it again.
func (f *fixture) restored(file string) (next *fixture, replaced string) {
	f.t.Helper()
	f.settle()
	f.stop()
	done, err := Restore(f.t.Context(), f.dir, file, quiet)
	check(f.t, err)
	return openFixture(f.t, f.dir), done.Replaced
}

func TestUndoingARestoreBringsBackPrunedAccountsAndPausedRounds(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	_, err := f.admin.Exec(`UPDATE players SET last_seen = 0 WHERE name = 'ann'`)
	check(t, err)
	backup := f.backup()
	f.RecordResult(match(1, ann), nil)
	f.AppendToRoomLog(1, []byte("a paused round"), true)

	f, replaced := f.restored(backup)
	check(t, errors.Join(f.Prune(t.Context(), 24*time.Hour), f.Delete(t.Context(), bob.ID)))
	f.awaitWiped()
	f.expect(`SELECT name FROM players`)

	f, _ = f.restored(replaced)
	f.expect(`SELECT name FROM players`, "ann")
	f.expect(`SELECT entry FROM room_logs`, "a paused round")
}

func TestErasuresOutlastTheRestoreOfAWrongBackupAndReachEveryCopy(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	names, ids := f.crowd(2)
	backup := f.backup()
	check(t, f.DeleteOwn(t.Context(), ids[names[0]]))
	f.awaitWiped()
	f, _ = f.restored(newFixture(t).backup())
	check(t, copyFile(backup, filepath.Join(f.dir, databaseFile+".schema-8.20260101-000000.000")))

	f, _ = f.restored(backup)
	f.expect(`SELECT name FROM players`, names[1])
	f.awaitWiped()
	expectGone(t, f.dir, names[:1])
}

func TestACopyLosesTheAddressOfADeletedAccountThatARoomBarred(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, copied := f.person("ann"), filepath.Join(f.dir, databaseFile+".schema-8.20260101-000000.000")
	check(t, Backup(t.Context(), f.dir, copied))
	db := adminConnection(t, copied)
	_, err := db.Exec(`
		INSERT INTO rooms (name, id, game, mode, map, bots, bot_count, seats, round_ms, listed, maker, address, used, locked, admitted, barred, score_since)
		SELECT column1, 1, '', '', '', '', 0, 0, 0, 0, 0, '', 0, 0, 'null', column2, 0
		FROM (VALUES ('den', '[{"ID":' || ? || ',"Address":"192.0.2.7/32"},{"ID":-1,"Address":"192.0.2.8/32"}]'), ('open', 'null'))`, ann.ID)
	check(t, errors.Join(err, f.Delete(t.Context(), ann.ID)))
	f.awaitWiped()
	expectRows(t, db, `SELECT barred FROM rooms ORDER BY name`, `[{"ID":-1,"Address":"192.0.2.8/32"}]`, "null")
}

func TestAStartRemovesWhatAKilledRestoreOrBackupLeft(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	check(t, os.MkdirAll(filepath.Join(dir, stagingFolder, "former"), 0o700))
	const backup, hostKey = ".monday.db.partial-1", ".ssh_host_ed25519_key.partial-1"
	for _, name := range []string{filepath.Join(stagingFolder, databaseFile), backup, hostKey} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte("ann"), 0o600))
	}
	openFixture(t, dir)
	if names := namesIn(t, dir); slices.Contains(names, stagingFolder) || slices.Contains(names, backup) || !slices.Contains(names, hostKey) {
		t.Errorf("the folder has %q", names)
	}
}
