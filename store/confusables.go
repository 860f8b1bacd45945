package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/mtibben/confusables"
)

const (
	// A name that its owner gave up is kept from others for so long, so that nobody
	// steps into it. Only the last few are, so that renaming hoards nothing.
	nameHeld         = 24 * time.Hour
	maxHeldSkeletons = 6
)

// skeletonsOf returns a name's skeletons by Unicode's confusables data, in lower case
// and as typed: "ВОВ" passes for "BOB" only in capitals.
func skeletonsOf(name string) [2]string {
	return [2]string{strings.ToLower(confusables.Skeleton(NameKey(name))), strings.ToLower(confusables.Skeleton(name))}
}

// CheckFree returns [ErrNameTaken] if an account has the name or one that looks
// like it, or gave such a name up in the last day.
func (s *Store) CheckFree(ctx context.Context, name string) error {
	return s.read(ctx, func(tx *sql.Tx) error { return checkFree(tx, name, 0) })
}

// checkFree leaves out the account self.
func checkFree(tx *sql.Tx, name string, self int64) error {
	switch holder, err := idOf(tx, name); {
	case err == nil && holder == self:
		return nil // even if it is older than the rule on confusable names
	case err == nil:
		return refuse(ErrNameTaken, "the name %s is taken", name)
	case !errors.Is(err, ErrNotFound):
		return err
	}
	var other string
	var former bool
	skeletons := skeletonsOf(name)
	err := tx.QueryRow(`
		SELECT name, until IS NOT NULL FROM name_looks JOIN players ON id = player
		WHERE look IN (?, ?) AND player <> ? AND (until IS NULL OR until > ?) ORDER BY until`,
		skeletons[0], skeletons[1], self, time.Now().Unix()).Scan(&other, &former)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return nil
	case err != nil:
		return err
	case former:
		return refuse(ErrNameTaken, "the name %s was in use until a moment ago, and is free again within a day", name)
	}
	return refuse(ErrNameTaken, "the name %s looks too much like %s, which is taken", name, other)
}

func addSkeletons(tx *sql.Tx, id int64, name string) error {
	skeletons := skeletonsOf(name)
	_, err := tx.Exec(`REPLACE INTO name_looks (look, player) VALUES (?1, ?3), (?2, ?3)`, skeletons[0], skeletons[1], id)
	return err
}

// holdSkeletons holds an account's present name for a time, which may be none.
func holdSkeletons(tx *sql.Tx, id int64, held time.Duration) error {
	_, err := tx.Exec(`
		DELETE FROM name_looks WHERE player = ?1 AND look NOT IN (
			SELECT look FROM name_looks WHERE player = ?1 ORDER BY until DESC NULLS FIRST LIMIT ?3);
		UPDATE name_looks SET until = ?2 WHERE player = ?1 AND until IS NULL`,
		id, time.Now().Add(held).Unix(), maxHeldSkeletons)
	return err
}

// backfillSkeletons queues the skeletons of the accounts that have none, as after an upgrade.
func (s *Store) backfillSkeletons() error {
	missing, err := pairs[int64](context.Background(), s.readers, `SELECT id, name FROM players WHERE id NOT IN (SELECT player FROM name_looks)`)
	if len(missing) == 0 {
		return err
	}
	s.queue.add(&write{repair: func(tx *sql.Tx) error {
		for id, name := range missing {
			skeletons := skeletonsOf(name)
			_, err := tx.Exec(`INSERT OR IGNORE INTO name_looks (look, player)
				SELECT column1, id FROM players, (VALUES (?), (?)) WHERE id = ? AND name = ?`, skeletons[0], skeletons[1], id, name)
			if err != nil {
				return err
			}
		}
		return nil
	}})
	return nil
}
