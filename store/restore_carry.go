package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// carryOver gives a restored database what must not be undone, from the later state of it that it replaces.
func carryOver(ctx context.Context, former *sql.DB, restored *Store) error {
	return errors.Join(carryLastIDs(ctx, former, restored), carryErasures(ctx, former, restored), carryLastSummary(ctx, former, restored))
}

// carryLastSummary keeps a week from being posted again. An older schema has none.
func carryLastSummary(ctx context.Context, former *sql.DB, restored *Store) error {
	var kept bool
	err := former.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'last_summary')`).Scan(&kept)
	if err != nil || !kept {
		return err
	}
	var week int64
	if err := former.QueryRowContext(ctx, `SELECT week FROM last_summary`).Scan(&week); err != nil {
		return err
	}
	return restored.SetLastSummary(ctx, time.Unix(week, 0))
}

// carryLastIDs keeps new IDs above those given out since the backup, whatever the clock says.
func carryLastIDs(ctx context.Context, former *sql.DB, restored *Store) error {
	lastIDs, err := pairs[string](ctx, former, `SELECT name, seq FROM sqlite_sequence WHERE name IN ('players', 'devices', 'tournaments')`)
	if err != nil {
		return err
	}
	return restored.write(ctx, func(tx *sql.Tx) error {
		for table, last := range lastIDs {
			_, err := tx.Exec(`
				INSERT INTO sqlite_sequence SELECT ?1, 0 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = ?1);
				UPDATE sqlite_sequence SET seq = max(seq, CAST(?2 AS INTEGER)) WHERE name = ?1`, table, last)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
