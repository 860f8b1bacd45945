package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Delete removes an account with its devices, settings, totals and bans. Its kills and match
// entries stay, nameless, so that no one else's record changes. The files are wiped soon afterwards.
func (s *Store) Delete(ctx context.Context, id int64) error {
	defer s.eraser.wake()
	return s.write(ctx, func(tx *sql.Tx) error { return deleteAccount(tx, id) })
}

// DeleteOwn is Delete at the player's own wish. Any ban stays on the account's devices, and no restore undoes it.
func (s *Store) DeleteOwn(ctx context.Context, id int64) error {
	defer s.eraser.wake()
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT OR IGNORE INTO erasures (player, own) SELECT ?1, 1 UNION SELECT player, 1 FROM merges WHERE survivor = ?1`, id)
		return errors.Join(err, keepBan(ctx, tx, id), keepOpenReports(tx, id), deleteAccount(tx, id))
	})
}

func deleteAccount(tx *sql.Tx, id int64) error {
	return mustAffect(tx, errNoAccount, `DELETE FROM players WHERE id = ?`, id)
}

// A kept ban has the hash of each device's fingerprint, and of the name, by which an admin lifts it.
func deviceHash(fingerprint string) string { return hashOf("device " + fingerprint) }
func nameHash(name string) string          { return hashOf("name " + NameKey(name)) }

func keepBan(ctx context.Context, tx *sql.Tx, id int64) error {
	type row struct {
		name, fingerprint string
		until             sql.NullInt64
	}
	now := time.Now().Unix()
	devices, err := list(ctx, tx, func(r *row) []any { return []any{&r.name, &r.fingerprint, &r.until} }, `
		SELECT name, fingerprint, until FROM bans b JOIN players p ON p.id = b.player JOIN devices d ON d.player = p.id
		WHERE p.id = ? AND (until IS NULL OR until > ?)`, id, now)
	for i := 0; i < len(devices) && err == nil; i++ {
		_, err = tx.Exec(`INSERT OR IGNORE INTO kept_bans (hash, player, until) VALUES (?1, ?3, ?4), (?2, ?3, ?4)`,
			deviceHash(devices[i].fingerprint), nameHash(devices[i].name), id, devices[i].until)
	}
	if err == nil {
		_, err = tx.Exec(`DELETE FROM kept_bans WHERE until <= ?`, now)
	}
	return err
}

// KeptBan returns the ban on a device whose account was deleted while banned, or [ErrNotFound].
func (s *Store) KeptBan(ctx context.Context, c Credential) (ban Sanction, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT until FROM kept_bans WHERE hash = ? AND (until IS NULL OR until > ?) ORDER BY until DESC NULLS FIRST`,
		deviceHash(c.fingerprint()), time.Now().Unix()).Scan(unixTime{&ban.Until})
	if errors.Is(err, sql.ErrNoRows) {
		err = errNoKeptBan
	}
	return ban, err
}

// LiftKeptBan ends the ban of the deleted account that had a name, or returns [ErrNotFound].
func (s *Store) LiftKeptBan(ctx context.Context, name string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return mustAffect(tx, errNoKeptBan, `DELETE FROM kept_bans WHERE player IN (SELECT player FROM kept_bans WHERE hash = ?)`, nameHash(name))
	})
}

var errNoKeptBan = refuse(ErrNotFound, "there is no such ban")

// carryErasures deletes again the accounts that their players have deleted since a backup, and keeps their bans.
func carryErasures(ctx context.Context, former *sql.DB, restored *Store) error {
	var recorded bool
	if err := former.QueryRowContext(ctx, `SELECT count(*) FROM sqlite_schema WHERE name = 'erasures'`).Scan(&recorded); err != nil || !recorded {
		return err
	}
	var erased, bans string
	err := former.QueryRowContext(ctx, `SELECT
		(SELECT json_group_array(player) FROM erasures WHERE own), (SELECT json_group_array(json_array(hash, player, until)) FROM kept_bans)`).Scan(&erased, &bans)
	if err != nil {
		return err
	}
	defer restored.eraser.wake()
	return restored.write(ctx, execution(`
		REPLACE INTO erasures (player, own) SELECT value, 1 FROM json_each(?1);
		DELETE FROM players WHERE id IN (SELECT value FROM json_each(?1));
		REPLACE INTO kept_bans (hash, player, until) SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?2)`, []any{erased, bans}))
}
