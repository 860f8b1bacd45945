package store

import (
	"context"
	"database/sql"
	"time"
)

// An Identity tells a database from any other, and from its own older copies.
type Identity struct {
	ID string `json:"id"`
	// Version only rises. It is zero, or a time in Unix microseconds.
	Version int64 `json:"version"`
}

// Identity returns the database's.
func (s *Store) Identity(ctx context.Context) (Identity, error) { return readIdentity(ctx, s.readers) }

func readIdentity(ctx context.Context, db *sql.DB) (i Identity, err error) {
	err = db.QueryRowContext(ctx, `SELECT id, version FROM identity`).Scan(&i.ID, &i.Version)
	return i, err
}

// RaiseVersion makes the database newer than all its copies so far, and than the version above.
func (s *Store) RaiseVersion(ctx context.Context, above int64) (i Identity, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		return tx.QueryRow(`UPDATE identity SET version = max(version + 1, ? + 1, ?) RETURNING id, version`,
			above, time.Now().UnixMicro()).Scan(&i.ID, &i.Version)
	})
	return i, err
}

// RowsChanged returns a number that moves whenever the store writes a row.
func (s *Store) RowsChanged() (rows int64, err error) {
	err = s.writer.db.QueryRow(`SELECT total_changes()`).Scan(&rows)
	return rows, err
}

// Unused reports whether the database has never had an account.
func (s *Store) Unused(ctx context.Context) (unused bool, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'players')`).Scan(&unused)
	return unused, err
}

// PeekIdentity is for before [Open], which stores the writes that wait. It is zero if dir has no database that has one.
func PeekIdentity(ctx context.Context, dir string) Identity {
	path, err := findDatabase(dir)
	if err != nil {
		return Identity{}
	}
	db := connect(path, readerOptions, 1)
	defer func() { _ = db.Close() }()
	identity, _ := readIdentity(ctx, db)
	return identity
}
