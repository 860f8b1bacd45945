package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

// pruneBatch keeps each transaction short, so that results pass between them.
const pruneBatch = 200

// Each statement deletes up to :batch rows that are older than :cutoff.
var pruning = []string{
	`DELETE FROM kills WHERE (match_id, seq) IN (SELECT match_id, seq FROM kills WHERE time < :cutoff LIMIT :batch)`,
	`DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE ended < :cutoff LIMIT :batch)`,
	`DELETE FROM totals WHERE (player, week, game) IN (
		SELECT player, week, game FROM totals WHERE week > 0 AND week < :cutoff - 7 * 86400 LIMIT :batch)`,
	`DELETE FROM bans WHERE rowid IN (SELECT rowid FROM bans WHERE until < :cutoff LIMIT :batch)`,
	`DELETE FROM players WHERE id IN (
		SELECT id FROM players p WHERE last_seen < :cutoff AND coalesce(muted_until, 0) < :cutoff
		AND NOT EXISTS (SELECT 1 FROM totals WHERE player = p.id)
		AND NOT EXISTS (SELECT 1 FROM bans WHERE player = p.id) LIMIT :batch)`,
}

// Prune deletes the matches, kills, past weeks and ended bans that are older
// than olderThan, and the accounts that never played and have not been seen for
// as long. All-time totals and ratings stay.
func (s *Store) Prune(ctx context.Context, olderThan time.Duration) error {
	if olderThan <= 0 {
		return fmt.Errorf("the age to prune at must be above zero, not %v", olderThan)
	}
	cutoff := time.Now().Add(-olderThan).Unix()
	for _, statement := range pruning {
		for deleted := int64(pruneBatch); deleted == pruneBatch; {
			err := s.write(ctx, func(tx *sql.Tx) (err error) {
				deleted, err = affect(tx, statement, sql.Named("cutoff", cutoff), sql.Named("batch", pruneBatch))
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}
