package store

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"
	"time"
)

// pruneBatch keeps each transaction short, so that results pass between them.
const pruneBatch = 200

// Each statement deletes up to :batch rows that are older than :cutoff, in the
// order of an indexed column that it returns. The next batch goes on :from
// there, so the rows that stay are passed only once.
var pruning = []struct{ what, statement string }{
	{"kills", `DELETE FROM kills WHERE (match_id, seq) IN (
		SELECT match_id, seq FROM kills WHERE time >= :from AND time < :cutoff ORDER BY time LIMIT :batch) RETURNING time`},
	{"matches", `DELETE FROM matches WHERE id IN (
		SELECT id FROM matches WHERE ended >= :from AND ended < :cutoff ORDER BY ended LIMIT :batch) RETURNING ended`},
	{"tournaments", `DELETE FROM tournaments WHERE id IN (
		SELECT id FROM tournaments t WHERE id >= :from AND NOT ` + pendingTournament + ` AND changed < :cutoff ORDER BY id LIMIT :batch) RETURNING id`},
	{"weekly totals", `DELETE FROM totals WHERE (player, week, game) IN (
		SELECT player, week, game FROM totals WHERE player >= :from AND week > 0 AND week < :cutoff - 7 * 86400
		ORDER BY player LIMIT :batch) RETURNING player`},
	{"daily scores", `DELETE FROM bests WHERE rowid IN (
		SELECT rowid FROM bests WHERE day >= max(:from, 1) AND day < :cutoff / 86400 ORDER BY day LIMIT :batch) RETURNING day`},
	{"points of charts", `DELETE FROM chart_points WHERE rowid IN (
		SELECT rowid FROM chart_points WHERE rowid >= :from AND ended < :cutoff ORDER BY rowid LIMIT :batch) RETURNING rowid`},
	{"sums of visits", pruneDays("visit_sums")},
	{"accounts' days", pruneDays("player_days")},
	{"sums of kills", pruneDays("kill_sums")},
	{"sums of rounds", pruneDays("round_sums")},
	{"ended mutes", `DELETE FROM muted_addresses WHERE rowid IN (
		SELECT rowid FROM muted_addresses WHERE rowid >= :from AND until < :cutoff ORDER BY rowid LIMIT :batch) RETURNING rowid`},
	{"ended bans", `DELETE FROM bans WHERE rowid IN (
		SELECT rowid FROM bans WHERE rowid >= :from AND until < :cutoff ORDER BY rowid LIMIT :batch) RETURNING rowid`},
	{"unused accounts", `DELETE FROM players WHERE id IN (
		SELECT id FROM players p WHERE id >= :from AND last_seen < :cutoff AND coalesce(muted_until, 0) < :cutoff
		AND NOT EXISTS (SELECT 1 FROM totals WHERE player = p.id)
		AND NOT EXISTS (SELECT 1 FROM entrants WHERE player = p.id) AND NOT EXISTS (SELECT 1 FROM tournaments WHERE organiser = p.id)
		AND NOT EXISTS (SELECT 1 FROM bans WHERE player = p.id) ORDER BY id LIMIT :batch) RETURNING id`},
}

// pruneDays is for a table whose days are dates.
func pruneDays(table string) string {
	return `DELETE FROM ` + table + ` WHERE rowid IN (
		SELECT rowid FROM ` + table + ` WHERE rowid >= :from AND day < date(:cutoff, 'unixepoch') ORDER BY rowid LIMIT :batch) RETURNING rowid`
}

// Prune deletes the matches, kills, past weeks and days, and ended tournaments, bans and mutes that are older
// than olderThan, and the accounts that never played and have not been seen for
// as long. All-time totals, ratings and personal bests stay.
func (s *Store) Prune(ctx context.Context, olderThan time.Duration) error {
	if olderThan <= 0 {
		return fmt.Errorf("the age to prune at must be above zero, not %v", olderThan)
	}
	cutoff := time.Now().Add(-olderThan).Unix()
	for _, each := range pruning {
		count, err := s.deleteInBatches(ctx, each.statement, cutoff)
		if count > 0 {
			s.writer.log.Info("deleted "+each.what, "count", count, "cause", "older than --keep")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) deleteInBatches(ctx context.Context, statement string, cutoff int64) (count int, err error) {
	for from := int64(math.MinInt64); ; {
		var deleted []int64
		err := s.write(ctx, withoutErasures(func(tx *sql.Tx) (err error) {
			// An interrupted statement would look like a fault of the database.
			deleted, err = list(context.WithoutCancel(ctx), tx, func(key *int64) []any { return []any{key} },
				statement, sql.Named("from", from), sql.Named("cutoff", cutoff), sql.Named("batch", pruneBatch))
			return err
		}))
		if err != nil {
			return count, err
		}
		count += len(deleted)
		if len(deleted) < pruneBatch {
			return count, nil
		}
		from = slices.Max(deleted)
	}
}

// withoutErasures keeps the accounts that a change deletes in the data folder's copies. Nobody has asked
// for them to be erased, and one that is unused after a restore may be a real player's in the copy that undoes it.
func withoutErasures(prune change) change {
	return func(tx *sql.Tx) error {
		var asked string
		if err := tx.QueryRow(`SELECT json_group_array(player) FROM erasures WHERE NOT wiped`).Scan(&asked); err != nil {
			return err
		}
		if err := prune(tx); err != nil {
			return err
		}
		_, err := tx.Exec(`DELETE FROM erasures WHERE NOT wiped AND player NOT IN (SELECT value FROM json_each(?))`, asked)
		return err
	}
}
