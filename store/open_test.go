package store

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/hovershell/hovershell/migrations"
)

// usedFolder is the data folder of a stopped server on which ann has played.
func usedFolder(t *testing.T) (dir, path string) {
	f := newFixture(t)
	ann := f.person("ann")
	for seq := range 300 {
		f.RecordKill(kill(1, seq, ann, builtIn))
	}
	check(t, f.Close())
	return f.dir, filepath.Join(f.dir, databaseFile)
}

// nextSchema is the schema with one more migration.
func nextSchema(t *testing.T, statements string) fs.FS {
	schema := fstest.MapFS{"9999_next.sql": {Data: []byte("-- +goose Up\n" + statements)}}
	names, err := fs.Glob(migrations.Files, "*")
	check(t, err)
	for _, name := range names {
		schema[name] = &fstest.MapFile{}
		schema[name].Data, err = fs.ReadFile(migrations.Files, name)
		check(t, err)
	}
	return schema
}

func TestAnUnfitDatabaseIsRefusedAndLeftUntouched(t *testing.T) {
	t.Parallel()
	rewrite := func(edit func([]byte) []byte) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			data, err := os.ReadFile(path)
			check(t, err)
			check(t, os.WriteFile(path, edit(data), 0o600))
		}
	}
	for name, c := range map[string]struct {
		spoil func(t *testing.T, path string)
		says  string
	}{
		"text":      {rewrite(func([]byte) []byte { return bytes.Repeat([]byte("not a database\n"), 99) }), "is corrupt"},
		"cut short": {rewrite(func(data []byte) []byte { return data[:len(data)/2] }), "is corrupt"},
		"one bad page": {rewrite(func(data []byte) []byte {
			return append(data[:len(data)-4096], bytes.Repeat([]byte{0xa5}, 4096)...)
		}), "is corrupt"},
		"newer": {func(t *testing.T, path string) {
			s, err := open(filepath.Dir(path), quiet, nextSchema(t, "CREATE TABLE later (x);"))
			check(t, err)
			check(t, s.Close())
		}, "from a newer version"},
		"another program's": {func(t *testing.T, path string) {
			check(t, os.Remove(path))
			_, err := adminConnection(t, path).Exec(`CREATE TABLE recipes (x)`)
			check(t, err)
		}, "not a Hovershell database"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, path := usedFolder(t)
			c.spoil(t, path)
			before, err := os.ReadFile(path)
			check(t, err)
			for range 2 { // a refusal releases the folder
				_, err = Open(dir, quiet)
				expectError(t, err, nil, c.says)
				expectError(t, err, nil, path)
			}
			if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) {
				t.Errorf("the file changed (%v)", err)
			}
		})
	}
}

func TestTheDatabaseIsCopiedBeforeAMigration(t *testing.T) {
	t.Parallel()
	dir, path := usedFolder(t)
	for range 2 { // the second start has nothing to migrate
		s, err := open(dir, quiet, nextSchema(t, "UPDATE players SET name = 'migrated';"))
		check(t, err)
		check(t, s.Close())
	}
	copies, err := filepath.Glob(path + ".schema-*")
	if err != nil || len(copies) != 1 {
		t.Fatalf("copies: %v, %v", copies, err)
	}
	expectRows(t, adminConnection(t, copies[0]), `SELECT name, kills FROM player_stats`, "ann|300")
	expectRows(t, adminConnection(t, path), `SELECT name, kills FROM player_stats`, "migrated|300")
}

func TestAFailedMigrationChangesNothing(t *testing.T) {
	t.Parallel()
	dir, _ := usedFolder(t)
	_, err := open(dir, quiet, nextSchema(t, "DELETE FROM totals;\nSELECT * FROM missing;"))
	expectError(t, err, nil, "no such table: missing")
	openFixture(t, dir).expect(`SELECT name, kills FROM player_stats`, "ann|300")
}

func TestAFolderServesOneServerAtATime(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	_, err := Open(f.dir, quiet)
	expectError(t, err, nil, "in use by another server")
	startChild(t, "open", f.dir).expect("in use by another server")
	f.person("ann")
	check(t, f.Close())
	startChild(t, "open", f.dir).expect("opened")
}

func TestAnUnwritableFolderIsNamed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file := filepath.Join(dir, "file")
	check(t, os.WriteFile(file, nil, 0o600))
	_, err := Open(file, quiet)
	expectError(t, err, nil, "cannot make the data folder "+file)

	check(t, os.Chmod(filepath.Dir(dir), 0o755))
	readOnly := filepath.Join(dir, "read-only")
	check(t, os.Mkdir(readOnly, 0o555))
	startChild(t, "open unprivileged", readOnly).expect(readOnly + " is not writable: permission denied")
}

func TestAServerStartsWhileAnAdminHoldsTheWriteLock(t *testing.T) {
	t.Parallel()
	dir, path := usedFolder(t)
	tx, err := adminConnection(t, path).Begin()
	check(t, err)
	defer rollBack(tx)
	_, err = openFixture(t, dir).Find(t.Context(), keyOf("ann"))
	check(t, err)
}

func TestADatabaseLeftWithARollbackJournalOpens(t *testing.T) {
	dir, path := usedFolder(t)
	crashed := filepath.Join(t.TempDir(), "copy")
	db := connect(path, "_pragma=journal_mode(DELETE)&_pragma=cache_size(1)", 1)
	tx, err := db.Begin()
	check(t, err)
	// More than the cache holds, so that the file is half written.
	_, err = tx.Exec(`CREATE TABLE unfinished AS SELECT randomblob(500000)`)
	check(t, err)
	check(t, os.CopyFS(crashed, os.DirFS(dir)))
	check(t, tx.Rollback())
	check(t, db.Close())

	f := openFixture(t, crashed)
	f.expect(`SELECT name FROM players`, "ann")
	f.expect(`SELECT count(*) FROM sqlite_schema WHERE name = 'unfinished'`, "0")
}
