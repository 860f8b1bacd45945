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

// ClaimSummary reports true once for each week, and never for one before the last that was claimed.
func (s *Store) ClaimSummary(ctx context.Context, week time.Time) (claimed bool, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		changed, err := affect(tx, `UPDATE last_summary SET week = ?1 WHERE week < ?1`, week.Unix())
		claimed = changed > 0
		return err
	})
	return claimed && err == nil, err
}
