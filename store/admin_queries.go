package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/hovershell/hovershell/store/query"
)

// Query is [query.Runner.Run].
func (s *Store) Query(ctx context.Context, text string) (query.Table, error) {
	return s.queries.Run(ctx, text)
}

// LastSummary returns the start of the last week whose summary has been posted.
func (s *Store) LastSummary(ctx context.Context) (week time.Time, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		return tx.QueryRowContext(ctx, `SELECT week FROM last_summary`).Scan(unixTime{&week})
	})
	return week, err
}

// SetLastSummary never moves the week back.
func (s *Store) SetLastSummary(ctx context.Context, week time.Time) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE last_summary SET week = ?1 WHERE week < ?1`, week.Unix())
		return err
	})
}
