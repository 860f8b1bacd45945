package store

import (
	"context"
	"database/sql"
	"errors"
)

// carryOver gives a restored database what must not be undone, from the later state of it that it replaces.
func carryOver(ctx context.Context, former *sql.DB, restored *Store) error {
	return errors.Join(carryLastIDs(ctx, former, restored), carryErasures(ctx, former, restored))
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
