package store

import (
	"context"
	"database/sql"
	"log/slog"
	"sync/atomic"
)

// A change is the body of a transaction. It may be run again after a rollback.
type change func(*sql.Tx) error

// writer gives out turns on the one connection that writes, and keeps track of
// whether the database is taking writes.
type writer struct {
	db   *sql.DB
	log  *slog.Logger
	turn chan struct{}
	// failure is the cause of the outage, or nil. Each failed attempt stores a
	// new pointer, which is how those who waited behind it learn of it.
	failure atomic.Pointer[string]
	bests   newBests
}

func newWriter(db *sql.DB, log *slog.Logger) *writer {
	return &writer{db: db, log: log, turn: make(chan struct{}, 1)}
}

// commit runs change in a transaction. When an attempt meets an outage, all who
// were waiting fail with it, rather than each sitting out the busy timeout.
func (w *writer) commit(ctx context.Context, change change) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	before := w.failure.Load()
	select {
	case w.turn <- struct{}{}:
		defer func() { <-w.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if failure := w.failure.Load(); failure != nil && failure != before {
		return unavailable(*failure)
	}
	err := w.attempt(change)
	w.bests.settle(err == nil)
	cause := outageCause(err)
	if cause == "" {
		return err
	}
	if w.failure.Swap(&cause) == nil {
		w.log.Error("cannot write to the database; results wait in a file", "cause", cause, "error", err)
	}
	return unavailable(cause)
}

func (w *writer) attempt(change change) error {
	tx, err := w.db.Begin()
	if err != nil {
		return err
	}
	defer rollBack(tx)
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// outage is the reason that writes are failing, or empty.
func (w *writer) outage() string {
	if failure := w.failure.Load(); failure != nil {
		return *failure
	}
	return ""
}

// checkRecovery ends an outage if a small write now succeeds.
func (w *writer) checkRecovery() error {
	failure := w.failure.Load()
	if failure == nil {
		return nil
	}
	err := w.commit(context.Background(), func(tx *sql.Tx) error {
		_, err := tx.Exec(`PRAGMA user_version = 0`) // rewrites the first page as it was
		return err
	})
	if err == nil && w.failure.CompareAndSwap(failure, nil) {
		w.log.Info("the database takes writes again")
	}
	return err
}

func unavailable(cause string) error {
	return refuse(ErrUnavailable, "%v: %s", ErrUnavailable, cause)
}
