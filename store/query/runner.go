package query

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

const (
	maxTime        = 5 * time.Second
	maxMemory      = 64 << 20
	maxRows        = 10_000
	maxAnswerBytes = 4 << 20
	maxValueBytes  = 2 << 20 // the largest league has about half that
	maxQueryBytes  = 8000    // fits an admin's SSH command, and a request of the admin page
	// cellBytes is what a cell costs beside its value and its column's name.
	cellBytes = 8
)

var (
	errNotSelect     = refuse("Only a SELECT from the views can be run. With no query, sql lists them.")
	errTooLong       = refuse("The query was stopped after %v. Ask about fewer days, or use a view of daily sums.", maxTime)
	errTooMuchMemory = refuse("The query needs more than %d MB of memory. Sort or group fewer rows.", maxMemory>>20)
	errTooManyRows   = refuse("The answer has more than %d rows. Add a LIMIT, and an OFFSET for the rest.", maxRows)
	errTooLarge      = refuse("The answer is more than %d MB. Ask for fewer columns, or add a LIMIT.", maxAnswerBytes>>20)
	errBusy          = refusal.New("unavailable", "Other queries are running. Try again in a moment.")
	errClosed        = refusal.New("unavailable", "The server is shutting down.")
)

func refuse(format string, args ...any) error { return refusal.New("bad_query", format, args...) }

// A Runner runs one query at a time, so that all of them together keep to the limits of one.
type Runner struct {
	dsn       string
	timeLimit time.Duration
	turn      chan struct{}
	life      context.Context
	close     context.CancelFunc
}

// NewRunner takes the driver's name for a database, which must open it read-only and keep temporary tables in memory.
func NewRunner(dsn string) *Runner {
	r := &Runner{dsn: dsn, timeLimit: maxTime, turn: make(chan struct{}, 1)}
	r.life, r.close = context.WithCancel(context.Background())
	return r
}

// Close stops the query that is running, and gives it a moment to close its connection.
func (r *Runner) Close() {
	r.close()
	select {
	case r.turn <- struct{}{}:
		<-r.turn
	case <-time.After(time.Second):
	}
}

// Pause keeps queries waiting until resume is called. It fails if one is running.
func (r *Runner) Pause() (resume func(), paused bool) {
	select {
	case r.turn <- struct{}{}:
		return func() { <-r.turn }, true
	default:
		return nil, false
	}
}

const listViews = `
	SELECT v.name AS view, (SELECT group_concat(name, ', ') FROM pragma_table_info(v.name)) AS columns
	FROM sqlite_schema v WHERE type = 'view' ORDER BY v.name`

// Run answers one SELECT. For an empty text it lists the views, with their columns.
func (r *Runner) Run(ctx context.Context, text string) (Table, error) {
	if text == "" {
		return r.limited(ctx, func(_ context.Context, c connection) (Table, error) { return c.table(listViews) })
	}
	if err := checkText(text); err != nil {
		return Table{}, err
	}
	return r.limited(ctx, func(ctx context.Context, c connection) (Table, error) {
		if err := checkReads(ctx, c, text); err != nil {
			return Table{}, err
		}
		if err := c.allowOnlySelect(); err != nil {
			return Table{}, err
		}
		table, err := c.table(text)
		return table, explain(err)
	})
}

// limited returns on time even if SQLite is inside one slow function, which it does not interrupt. The next query waits for that.
func (r *Runner) limited(ctx context.Context, read func(context.Context, connection) (Table, error)) (Table, error) {
	if r.life.Err() != nil {
		return Table{}, errClosed
	}
	select {
	case r.turn <- struct{}{}:
	case <-time.After(2 * maxTime):
		return Table{}, errBusy
	case <-ctx.Done():
		return Table{}, context.Cause(ctx)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer time.AfterFunc(r.timeLimit, func() { cancel(errTooLong) }).Stop()
	defer context.AfterFunc(r.life, func() { cancel(errClosed) })()

	var table Table
	done := make(chan error, 1)
	go func() {
		err := withConnection(ctx, r.dsn, func(c connection) (err error) {
			table, err = read(ctx, c)
			return err
		})
		<-r.turn
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return Table{}, err
		}
		return table, nil
	case <-ctx.Done():
		return Table{}, context.Cause(ctx)
	}
}

// table refuses an answer that is too large, since part of one could be taken for the whole.
func (c connection) table(statement string) (t Table, err error) {
	t.Rows = [][]Value{}
	size := 0
	t.Columns, err = c.eachRow(statement, func(columns []string, cells []any) error {
		if len(t.Rows) == maxRows {
			return errTooManyRows
		}
		row := make([]Value, len(cells))
		for i, cell := range cells {
			row[i] = valueOf(cell)
			size += cellBytes + len(columns[i]) + len(row[i])
			if size > maxAnswerBytes {
				return errTooLarge
			}
		}
		t.Rows = append(t.Rows, row)
		return nil
	})
	return t, err
}

// driverWords are what the driver puts around SQLite's message.
var driverWords = regexp.MustCompile(`^SQL logic error: | \(\d+\)$`)

// explain turns an error that is the query's fault into a refusal.
func explain(err error) error {
	failure, fromSQLite := errors.AsType[*sqlite.Error](err)
	if !fromSQLite {
		if err != nil && strings.HasPrefix(err.Error(), "missing ") {
			return refuse("A query can have no parameters, such as ? or :name.")
		}
		return err
	}
	message := plaintext.Clean(driverWords.ReplaceAllString(failure.Error(), ""))
	switch failure.Code() & 0xff {
	case sqlite3.SQLITE_AUTH:
		return errNotSelect
	case sqlite3.SQLITE_TOOBIG:
		return refuse("A text or a blob in the query would be more than %d MB.", maxValueBytes>>20)
	case sqlite3.SQLITE_ERROR, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_RANGE:
		if strings.HasPrefix(message, "no such table") {
			return refuse("%.200s. Only the views can be read. With no query, sql lists them.", message)
		}
		return refuse("%.200s", message)
	}
	return err
}
