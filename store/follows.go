package store

import (
	"context"
	"database/sql"
	"fmt"
)

// MaxFollowed is how many accounts one may follow.
const MaxFollowed = 100

// SetFollowed remembers whether account id follows account other. It reports false,
// and stores nothing, if that would be one more than [MaxFollowed]. A full list first loses the banned.
func (s *Store) SetFollowed(ctx context.Context, id, other int64, followed bool) (stored bool, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		if !followed {
			stored = true
			_, err := tx.Exec(`DELETE FROM follows WHERE player = ? AND other = ?`, id, other)
			return err
		}
		// The banned are not listed, so nobody could unfollow one to make room.
		_, err := tx.Exec(`
			DELETE FROM follows WHERE player = ?1 AND (SELECT count(*) FROM follows WHERE player = ?1 AND other <> ?2) >= ?3
			AND EXISTS (SELECT 1 FROM players p WHERE p.id = other AND `+isBanned("p")+`)`, id, other, MaxFollowed)
		if err == nil {
			err = tx.QueryRow(`SELECT count(*) < ? FROM follows WHERE player = ? AND other <> ?`, MaxFollowed, id, other).Scan(&stored)
		}
		if err != nil || !stored {
			return err
		}
		return mustAffect(tx, errNoAccount,
			`REPLACE INTO follows (player, other) SELECT a.id, b.id FROM players a, players b WHERE a.id = ? AND b.id = ?`, id, other)
	})
	return stored, err
}

// Following returns the names of those whom an account follows, in order, without the banned.
func (s *Store) Following(ctx context.Context, id int64) ([]string, error) {
	return list(ctx, s.readers, func(name *string) []any { return []any{name} },
		`SELECT p.name FROM follows f JOIN players p ON p.id = f.other WHERE f.player = ? AND NOT `+isBanned("p")+` ORDER BY p.name_key`, id)
}

// Followers returns the accounts that follow one.
func (s *Store) Followers(ctx context.Context, id int64) ([]int64, error) {
	return list(ctx, s.readers, func(id *int64) []any { return []any{id} }, `SELECT player FROM follows WHERE other = ?`, id)
}

// mergeFollowed has account ?2 follow those whom ?1 did, as far as its limit allows.
var mergeFollowed = fmt.Sprintf(`
	INSERT INTO follows SELECT ?2, other FROM follows WHERE player = ?1 AND other <> ?2 AND other NOT IN (SELECT other FROM follows WHERE player = ?2)
	LIMIT max(0, %d - (SELECT count(*) FROM follows WHERE player = ?2 AND other <> ?1))`, MaxFollowed)
