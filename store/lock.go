package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	sqlite3 "modernc.org/sqlite/lib"
)

const lockFile = "hovershell.lock"

// lockFolder holds an exclusive transaction on an empty database. That is a
// file lock on every system, and it ends with the process however that ends.
func lockFolder(dir string) (unlock func() error, err error) {
	probe, err := os.CreateTemp(dir, ".probe")
	if err != nil {
		return nil, fmt.Errorf("the data folder %s is not writable: %w", dir, errors.Unwrap(err))
	}
	if err := errors.Join(probe.Close(), os.Remove(probe.Name())); err != nil {
		return nil, err
	}
	db := connect(filepath.Join(dir, lockFile), "_txlock=exclusive&_pragma=journal_mode(OFF)", 1)
	tx, err := db.Begin()
	switch {
	case resultCode(err) == sqlite3.SQLITE_BUSY:
		return nil, errors.Join(fmt.Errorf("the data folder %s is in use by another server", dir), db.Close())
	case err != nil:
		return nil, errors.Join(fmt.Errorf("cannot lock the data folder %s: %w", dir, withOutageCause(err)), db.Close())
	}
	return func() error { return errors.Join(tx.Rollback(), db.Close()) }, nil
}
