package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// secret matches each name, fingerprint, label and setting of the accounts that these tests make.
var secret = regexp.MustCompile(`qz\d{5}x`)

// secretsIn returns the file in which each was found.
func secretsIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	files, err := os.ReadDir(dir)
	check(t, err)
	for _, file := range files {
		if strings.HasSuffix(file.Name(), "-shm") || file.IsDir() { // closing it would drop SQLite's locks
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, file.Name()))
		check(t, err)
		for _, match := range secret.FindAll(data, -1) {
			found[string(match)] = file.Name()
		}
	}
	return found
}

func expectGone(t *testing.T, dir string, names []string) {
	t.Helper()
	found := secretsIn(t, dir)
	for _, name := range names {
		if file := found[name]; file != "" {
			t.Errorf("%s is in %s", name, file)
		}
	}
}

func (f *fixture) awaitWiped() {
	f.t.Helper()
	eventually(f.t, "the files are wiped", func() bool {
		var left int
		check(f.t, f.readers.QueryRow(`SELECT count(*) FROM erasures WHERE NOT wiped`).Scan(&left))
		return left == 0
	})
}

// crowd makes enough accounts, in no order, for pages to split.
func (f *fixture) crowd(count int) (names []string, ids map[string]int64) {
	f.t.Helper()
	_, err := f.writer.db.Exec(`PRAGMA synchronous = OFF`)
	check(f.t, err)
	random := rand.New(rand.NewPCG(1, 2))
	ids = map[string]int64{}
	for _, number := range random.Perm(count) {
		name := fmt.Sprintf("qz%05dx", number)
		names, ids[name] = append(names, name), f.person(name).ID
		f.SaveSetting(ids[name], "motto", strings.Repeat(name, 1+random.IntN(200)))
	}
	f.settle()
	return names, ids
}

func TestADeletedAccountIsInNoByteOfTheDatabaseOrItsBackups(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	names, ids := f.crowd(600)
	check(t, Backup(t.Context(), f.dir, filepath.Join(f.dir, databaseFile+".schema-8.20260101-000000.000")))
	gone := []string{"qz99999x"}
	check(t, f.Merge(t.Context(), ids[names[0]], ids[names[1]]))
	check(t, f.RenameAndHold(t.Context(), ids[names[1]], gone[0]))
	for i, name := range names {
		if i < 2 || i%4 == 0 {
			gone = append(gone, name)
		}
		if i == 1 || i > 1 && i%4 == 0 {
			check(t, f.Delete(t.Context(), ids[name]))
		}
	}

	backups := t.TempDir()
	var stream bytes.Buffer
	check(t, WriteBackup(t.Context(), f.dir, &stream))
	check(t, os.WriteFile(filepath.Join(backups, "stream"), stream.Bytes(), 0o600))
	check(t, Backup(t.Context(), f.dir, filepath.Join(backups, "file")))
	expectGone(t, backups, gone)

	f.awaitWiped()
	expectGone(t, f.dir, gone)
	if left := len(secretsIn(t, f.dir)); left != len(names)+1-len(gone) {
		t.Errorf("%d accounts are left, after %d of %d went", left, len(gone)-1, len(names))
	}
	for _, path := range []string{filepath.Join(f.dir, databaseFile), filepath.Join(f.dir, databaseFile+".schema-8.20260101-000000.000"), filepath.Join(backups, "stream")} {
		expectRows(t, adminConnection(t, path), `SELECT *, (SELECT count(*) FROM settings) FROM pragma_integrity_check`, fmt.Sprint("ok|", len(names)+1-len(gone)))
	}
}

func TestWhatWasDeletedBeforeAnUpgradeIsWipedOnce(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	names, _ := f.crowd(300)
	check(t, f.Close())
	// This connection has no secure_delete.
	_, err := f.admin.Exec(`
		PRAGMA foreign_keys = ON; DELETE FROM players WHERE name >= 'qz00100x'; DELETE FROM erasures; INSERT INTO erasures (player) VALUES (0);
		INSERT INTO rooms (name, id, game, mode, map, bots, bot_count, seats, round_ms, listed, maker, address, used, locked, admitted, barred, score_since)
		VALUES ('den', 1, '', '', '', '', 0, 0, 0, 0, 0, '192.0.2.7/32', 0, 0, 'null', '[{"ID":-1,"Name":"guest-1","Address":"192.0.2.8/32"}]', 0)`)
	check(t, errors.Join(err, f.admin.Close()))
	slices.Sort(names)
	if len(secretsIn(t, f.dir)) <= 100 {
		t.Fatal("the deletion left nothing to wipe")
	}

	f = openFixture(t, f.dir)
	expectGone(t, f.dir, names[100:])
	f.expect(`SELECT *, (SELECT count(*) FROM settings), (SELECT count(*) FROM erasures) FROM pragma_integrity_check`, "ok|100|0")
	f.expect(`SELECT address LIKE '100::%', barred ->> '$[0].Address' LIKE '100::%' FROM rooms`, "1|1")
}

func TestAnErasureThatACrashCutShortEndsAtTheNextStart(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	names, ids := f.crowd(3)
	// While this reads, the log cannot be emptied.
	reader, err := f.readers.Begin()
	check(t, err)
	defer rollBack(reader)
	check(t, reader.QueryRow(`SELECT count(*) FROM players`).Scan(new(int)))
	check(t, f.Delete(t.Context(), ids[names[0]]))
	crashed := t.TempDir()
	for _, name := range []string{databaseFile, databaseFile + "-wal"} {
		data, err := os.ReadFile(filepath.Join(f.dir, name))
		check(t, errors.Join(err, os.WriteFile(filepath.Join(crashed, name), data, 0o600)))
	}
	if secretsIn(t, crashed)[names[0]] == "" {
		t.Fatal("the crash left nothing to wipe")
	}
	openFixture(t, crashed).awaitWiped()
	expectGone(t, crashed, names[:1])

	rollBack(reader)
	f.awaitWiped()
	expectGone(t, f.dir, names[:1])
}

func TestARestoreUndoesAnAdminsDeletionButNotAPlayersOwn(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	names, ids := f.crowd(4)
	backup := filepath.Join(t.TempDir(), "backup")
	check(t, Backup(t.Context(), f.dir, backup))
	f.impose(Sanction{Player: ids[names[1]]})
	check(t, errors.Join(f.Merge(t.Context(), ids[names[0]], ids[names[1]]), f.DeleteOwn(t.Context(), ids[names[1]]), f.Delete(t.Context(), ids[names[2]]), f.Close()))

	_, err := Restore(t.Context(), f.dir, backup, slog.New(slog.DiscardHandler))
	check(t, err)
	expectGone(t, f.dir, names[:2])
	f = openFixture(t, f.dir)
	f.expect(`SELECT name FROM players ORDER BY id`, names[2:]...)
	_, err = f.KeptBan(t.Context(), keyOf(names[0]))
	check(t, err)
}

func TestABanOutlastsTheAccountThatItsPlayerDeletes(t *testing.T) {
	t.Parallel()
	f, until := newFixture(t), time.Now().Add(time.Hour).Truncate(time.Second)
	for name, ban := range map[string]time.Time{"ada": until, "bob": {}} {
		id := f.person(name).ID
		f.impose(Sanction{Player: id, Until: ban, Reason: name + " was rude"})
		check(t, f.DeleteOwn(t.Context(), id))
		if kept, err := f.KeptBan(t.Context(), keyOf(name)); err != nil || !kept.Until.Equal(ban) {
			t.Errorf("%s has the ban %+v, %v", name, kept, err)
		}
	}
	f.expect(`SELECT count(*), count(name), count(until) FROM active_bans`, "2|0|1")
	served := f.person("cyd")
	f.expiredBan(served, time.Now().Add(-time.Hour))
	check(t, errors.Join(f.DeleteOwn(t.Context(), served.ID), f.LiftKeptBan(t.Context(), "BOB")))
	for _, name := range []string{"bob", "cyd"} {
		_, err := f.KeptBan(t.Context(), keyOf(name))
		expectError(t, err, ErrNotFound, "no such ban")
	}
	f.expect(`SELECT count(*) FROM active_bans`, "1")
}

func FuzzWipePage(f *testing.F) {
	f.Add([]byte{13, 0, 20, 0, 1, 0, 16, 0, 0, 16, 7, 7, 7, 7, 7, 7, 1, 1, 1, 1, 0, 0, 0, 8, 7, 7, 7, 7})
	f.Fuzz(func(t *testing.T, start []byte) {
		page := make([]byte, 512)
		copy(page, start)
		before := slices.Clone(page)
		if changed := wipePage(page, 2); changed == bytes.Equal(page, before) {
			t.Errorf("it reported %v for %x", changed, start)
		}
	})
}

// BenchmarkErasure compares one pass of the eraser, after a deletion among 100,000 accounts, with the VACUUM that it avoids.
func BenchmarkErasure(b *testing.B) {
	f := newFixture(b)
	_, err := f.writer.db.Exec(`
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 100000)
		INSERT INTO players (id, name, name_key, joined, last_seen) SELECT i, 'p' || i, 'p' || i, 0, 0 FROM n;
		INSERT INTO devices (player, kind, fingerprint, label, added) SELECT id, 'token', hex(randomblob(32)), 'a program', 0 FROM players;
		INSERT INTO name_looks (look, player) SELECT name, id FROM players`)
	check(b, err)
	var id int64
	erase := func(b *testing.B) {
		id++
		check(b, f.write(b.Context(), func(tx *sql.Tx) error { return deleteAccount(tx, id) }))
		check(b, f.eraser.pass(b.Context()))
	}
	erase(b)
	b.Run("pass", func(b *testing.B) {
		for b.Loop() {
			erase(b)
		}
	})
	b.Run("baseline-vacuum", func(b *testing.B) {
		for b.Loop() {
			_, err := f.writer.db.Exec(`VACUUM`)
			check(b, err)
		}
	})
}
