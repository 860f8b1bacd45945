package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/migrations"
)

// fixture is a store on real files, with its log and an admin's connection.
type fixture struct {
	*Store
	t     testing.TB
	dir   string
	log   *logBuffer
	admin *sql.DB
}

func newFixture(t testing.TB) *fixture { return openFixture(t, t.TempDir()) }

func openFixture(t testing.TB, dir string) *fixture {
	t.Helper()
	f := &fixture{t: t, dir: dir, log: &logBuffer{}}
	var err error
	f.Store, err = Open(dir, slog.New(slog.NewTextHandler(f.log, nil)))
	check(t, err)
	f.admin = adminConnection(t, filepath.Join(dir, databaseFile))
	t.Cleanup(func() { _ = f.Close() })
	return f
}

// olderFolder returns a data folder as the release with schema 8 left it, after some statements.
func olderFolder(t testing.TB, statements string, args ...any) string {
	t.Helper()
	dir := t.TempDir()
	db := connect(filepath.Join(dir, databaseFile), writerOptions, 1)
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrations.Files)
	check(t, err)
	_, err = provider.UpTo(t.Context(), 8)
	check(t, err)
	_, err = db.Exec(statements, args...)
	check(t, errors.Join(err, db.Close()))
	return dir
}

func adminConnection(t testing.TB, path string) *sql.DB {
	db := connect(path, "_txlock=immediate&_pragma=busy_timeout(30000)", 2)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func keyOf(name string) Credential {
	return Credential{Kind: Key, Secret: "SHA256:" + name, Label: name + "'s laptop"}
}

func (f *fixture) person(name string) Party { return f.account(name, false) }

func (f *fixture) account(name string, bot bool) Party {
	f.t.Helper()
	a, err := f.Register(f.t.Context(), name, bot, keyOf(name))
	check(f.t, err)
	return Party{ID: a.ID, Bot: bot}
}

func (f *fixture) impose(c Sanction) {
	f.t.Helper()
	if stored, err := f.Impose(f.t.Context(), c); !stored {
		f.t.Fatalf("%+v was not stored: %v", c, err)
	}
}

// expiredBan leaves the row of a ban that has run out. Imposing one would only lift it.
func (f *fixture) expiredBan(player Party, until time.Time) {
	f.t.Helper()
	f.impose(Sanction{Player: player.ID, Reason: "over"})
	_, err := f.admin.Exec(`UPDATE bans SET until = ? WHERE player = ?`, until.Unix(), player.ID)
	check(f.t, err)
}

// settle waits until everything queued is committed.
func (f *fixture) settle() {
	f.t.Helper()
	eventually(f.t, "the queue is empty", func() bool {
		waiting, _ := f.queue.counts()
		return waiting == 0
	})
}

// expect checks the rows of a query, once the queue is empty.
func (f *fixture) expect(query string, want ...string) {
	f.t.Helper()
	f.settle()
	expectRows(f.t, f.admin, query, want...)
}

// lock takes the write lock as an admin's shell would.
func (f *fixture) lock() (unlock func()) {
	f.t.Helper()
	tx, err := f.admin.Begin()
	check(f.t, err)
	f.t.Cleanup(func() { rollBack(tx) })
	return func() { check(f.t, tx.Rollback()) }
}

func expectRows(t testing.TB, db *sql.DB, query string, want ...string) {
	t.Helper()
	rows, err := db.Query(query)
	check(t, err)
	defer func() { _ = rows.Close() }()
	columns, err := rows.Columns()
	check(t, err)
	var got []string
	for rows.Next() {
		fields, texts := make([]any, len(columns)), make([]string, len(columns))
		for i := range fields {
			fields[i] = new(sql.NullString)
		}
		check(t, rows.Scan(fields...))
		for i, field := range fields {
			texts[i] = field.(*sql.NullString).String
		}
		got = append(got, strings.Join(texts, "|"))
	}
	check(t, rows.Err())
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		t.Errorf("%s\n got %q\nwant %q", query, got, want)
	}
}

func kill(match int64, seq int, killer, victim Party) Kill {
	return Kill{Match: match, Seq: seq, Time: time.Now(), Game: "tanks", Public: true, Killer: &killer, Victim: victim}
}

// match is a finished, rated public round with its players in order of place.
func match(id int64, players ...Party) *round.Result {
	r := &round.Result{
		ID: id, Map: "yard", Finished: true, Started: time.Now().Add(-3 * time.Minute), Ended: time.Now(),
		Room: spec.Room{Options: spec.Options{Game: "tanks", Mode: "ffa"}, Listed: true, Rated: true},
	}
	for i, p := range players {
		r.Standings = append(r.Standings, round.Standing{Player: round.Player(p), Place: i + 1, Won: i == 0})
	}
	return r
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectError checks that err is of a kind, if one is given, and says something.
func expectError(t testing.TB, err, kind error, says string) {
	t.Helper()
	if err == nil || (kind != nil && !errors.Is(err, kind)) || !strings.Contains(err.Error(), says) {
		t.Errorf("got error %v, want %v saying %q", err, kind, says)
	}
}

func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	poll, giveUp := time.Tick(5*time.Millisecond), time.After(2*time.Minute)
	for !done() {
		select {
		case <-poll:
		case <-giveUp:
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBuffer) count(phrase string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Count(l.text.String(), phrase)
}

var quiet = slog.New(slog.DiscardHandler)
