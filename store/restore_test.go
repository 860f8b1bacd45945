package store

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/hovershell/hovershell/internal/play/bracket"
)

func (f *fixture) backup() string {
	f.t.Helper()
	f.settle()
	file := filepath.Join(f.t.TempDir(), "backup.db")
	check(f.t, Backup(f.t.Context(), f.dir, file))
	return file
}

func (f *fixture) stop() {
	f.t.Helper()
	check(f.t, errors.Join(f.admin.Close(), f.Close()))
}

func (f *fixture) identity() Identity {
	f.t.Helper()
	identity, err := f.Identity(f.t.Context())
	check(f.t, err)
	return identity
}

// newIDs makes an account with its device, and a tournament.
func (f *fixture) newIDs(name string) []int64 {
	f.t.Helper()
	account, err := f.Register(f.t.Context(), name, false, keyOf(name))
	check(f.t, err)
	cup := &bracket.Tournament{}
	cup.Name = name
	check(f.t, f.AddTournament(f.t.Context(), cup))
	return []int64{account.ID, account.DeviceID, cup.ID}
}

func contentOf(t *testing.T, file string) []byte {
	t.Helper()
	content, err := os.ReadFile(file)
	check(t, err)
	return content
}

func namesIn(t *testing.T, dir string) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(dir), "*")
	check(t, err)
	return names
}

func TestNoIDIsRepeatedByACopyThatIsPutBackByHand(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	first := f.newIDs("ann")
	backup := f.backup()
	lost := f.newIDs("bob")
	copied := t.TempDir()
	check(t, copyFile(backup, filepath.Join(copied, databaseFile)))

	for _, next := range [][]int64{openFixture(t, copied).newIDs("eve"), newFixture(t).newIDs("eve")} {
		for i, id := range next {
			if id == first[i] || id == lost[i] || id >= 1<<53 || lost[i] <= first[i] {
				t.Errorf("got %d, after %d and %d", id, first[i], lost[i])
			}
		}
	}
}

func TestIDsRisePastTheReplacedDatabasesWhateverTheClockSays(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	backup := f.backup()
	f.newIDs("ann")
	_, err := f.admin.Exec(`UPDATE sqlite_sequence SET seq = 1 << 52 WHERE name <> 'goose_db_version'`) // a clock that was far ahead
	check(t, err)
	lost := f.newIDs("bob")
	f.stop()
	_, err = Restore(t.Context(), f.dir, backup, quiet)
	check(t, err)
	for i, id := range openFixture(t, f.dir).newIDs("eve") {
		if id <= lost[i] {
			t.Errorf("got %d, after %d", id, lost[i])
		}
	}
}

func TestARestoreKeepsTheFormerDatabaseAndCanBeUndone(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.RecordResult(match(1, f.person("ann")), nil)
	f.AppendToRoomLog(1, []byte("a round in play"), true)
	backup := f.backup()
	f.person("bob")
	before, err := f.RaiseVersion(t.Context(), 1<<52)
	check(t, err)
	_, err = Restore(t.Context(), f.dir, backup, quiet)
	expectError(t, err, nil, "in use by another server")
	f.stop()

	var log logBuffer
	done, err := RestoreFrom(t.Context(), f.dir, bytes.NewReader(contentOf(t, backup)), slog.New(slog.NewTextHandler(&log, nil)))
	check(t, err)
	if done.Accounts != 1 || done.Matches != 1 || log.count("restored the database") != 1 || slices.Contains(namesIn(t, f.dir), stagingFolder) {
		t.Errorf("got %+v, with the files %q", done, namesIn(t, f.dir))
	}
	f = openFixture(t, f.dir)
	f.expect(`SELECT name FROM players`, "ann")
	f.expect(`SELECT count(*) FROM room_logs`, "0")
	if after := f.identity(); after.ID != before.ID || after.Version <= before.Version {
		t.Errorf("the database was %+v, and is %+v", before, after)
	}
	f.stop()

	_, err = Restore(t.Context(), f.dir, done.Replaced, quiet)
	check(t, err)
	openFixture(t, f.dir).expect(`SELECT name FROM players ORDER BY id`, "ann", "bob")
}

func TestABadBackupChangesNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.person("ann")
	whole := contentOf(t, f.backup())
	changed := func(statement string) io.Reader {
		file := f.backup()
		db := connect(file, "", 1)
		_, err := db.Exec(statement)
		check(t, errors.Join(err, db.Close()))
		return bytes.NewReader(contentOf(t, file))
	}
	// Only an index still has the name, which a quick check would pass.
	mismatched := bytes.Replace(whole, []byte("annann"), []byte("annamm"), 1)
	cases := []struct {
		backup io.Reader
		says   string
	}{
		{strings.NewReader(""), "is empty"},
		{strings.NewReader(strings.Repeat("not SQLite ", 100)), "is no database"},
		{bytes.NewReader(whole[:len(whole)/2]), "damaged"},
		{bytes.NewReader(whole[:len(whole)-1]), "damaged"},
		{bytes.NewReader(mismatched), "damaged"},
		{io.MultiReader(bytes.NewReader(whole), iotest.ErrReader(io.ErrUnexpectedEOF)), "unexpected EOF"},
		{changed(`DROP TABLE goose_db_version`), "not a Hovershell database"},
		{changed(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`), "newer version"},
	}
	f.stop()
	path := filepath.Join(f.dir, databaseFile)
	content, names := contentOf(t, path), namesIn(t, f.dir)
	for _, c := range cases {
		_, err := RestoreFrom(t.Context(), f.dir, c.backup, quiet)
		expectError(t, err, nil, c.says)
		expectError(t, err, nil, "nothing was restored")
	}
	_, err := Restore(t.Context(), f.dir, filepath.Join(f.dir, "absent.db"), quiet)
	expectError(t, err, fs.ErrNotExist, "absent.db")
	if !bytes.Equal(content, contentOf(t, path)) || !slices.Equal(names, namesIn(t, f.dir)) {
		t.Errorf("the folder has changed, from %q to %q", names, namesIn(t, f.dir))
	}
}

func TestARestoreReplacesWhatACrashOrDamageHasLeft(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.person("ann")
	backup := f.backup()
	f.person("bob")
	for _, damaged := range []bool{false, true} {
		// As after kill -9, bob is only in the log.
		dir := t.TempDir()
		path := filepath.Join(dir, databaseFile)
		check(t, copyWithLog(filepath.Join(f.dir, databaseFile), path))
		check(t, os.MkdirAll(filepath.Join(dir, stagingFolder, databaseFile), 0o700))
		if damaged {
			check(t, os.WriteFile(path, bytes.Repeat([]byte("?"), 8192), 0o600))
		}
		done, err := Restore(t.Context(), dir, backup, quiet)
		check(t, err)
		openFixture(t, dir).expect(`SELECT name FROM players`, "ann")
		if !damaged {
			expectRows(t, adminConnection(t, done.Replaced), `SELECT name FROM players ORDER BY id`, "ann", "bob")
		}
	}
}

func TestBackupsFromBeforeIdentitiesAreOfTheSameDatabase(t *testing.T) {
	t.Parallel()
	backup := filepath.Join(t.TempDir(), "backup.db")
	dir := olderFolder(t, `UPDATE goose_db_version SET tstamp = '2030-01-02 03:04:05';
		INSERT INTO players (name, name_key, joined, last_seen) VALUES ('ann', 'ann', 0, 0); VACUUM INTO ?`, backup)

	elsewhere := filepath.Join(t.TempDir(), "new")
	_, err := Restore(t.Context(), elsewhere, backup, quiet)
	check(t, err)
	upgraded, restored := openFixture(t, dir).identity(), openFixture(t, elsewhere).identity()
	if upgraded.ID != "20300102030405" || restored.ID != upgraded.ID {
		t.Errorf("the upgraded database is %+v, and its backup %+v", upgraded, restored)
	}
}

func TestWaitingResultsGoIntoABackupOfTheirOwnDatabaseAlone(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann := f.person("ann")
	own, foreign := f.backup(), newFixture(t).backup()
	bob := f.person("bob")
	f.lock()
	f.AppendToRoomLog(1, []byte("a round in play"), true)
	f.RecordResult(match(1, ann, bob), nil)
	check(t, f.Saved(t.Context()))

	const stored = `SELECT name FROM match_results ORDER BY place`
	for _, c := range []struct {
		backup  string
		damaged bool
		want    []string
	}{{own, false, []string{"ann", ""}}, {own, true, []string{"ann", ""}}, {foreign, false, nil}} {
		dir := f.crashedCopy()
		if c.damaged {
			check(t, os.WriteFile(filepath.Join(dir, databaseFile), []byte("damaged"), 0o600))
		}
		done, err := Restore(t.Context(), dir, c.backup, quiet)
		check(t, err)
		check(t, os.WriteFile(filepath.Join(dir, waitingFile), f.waitingText(), 0o600)) // as if it had crashed before removing that
		restored := openFixture(t, dir)
		restored.expect(stored, c.want...)
		restored.expect(`SELECT count(*) FROM room_logs`, "0")
		if !c.damaged {
			expectRows(t, adminConnection(t, done.Replaced), stored, "ann", "bob")
		}
	}
}
