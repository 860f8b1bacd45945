package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies the database in dir, as it is at one moment, to a new plain
// SQLite file. A server that is using dir is not held up.
func Backup(ctx context.Context, dir, file string) error {
	path, err := filepath.Abs(filepath.Join(dir, databaseFile))
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("no database to back up: %w", err)
	}
	return copyDatabase(ctx, path, file)
}

func copyDatabase(ctx context.Context, from, to string) error {
	to, err := filepath.Abs(to) // or SQLite would read a name such as "file:x" as a URI
	if err != nil {
		return err
	}
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and a backup never overwrites a file", to)
	}
	if err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	db := connect(from, readerOptions, 1)
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, to)
	if err := errors.Join(err, db.Close(), file.Sync(), file.Close()); err != nil {
		return errors.Join(fmt.Errorf("cannot copy %s to %s: %w", from, to, err), os.Remove(to))
	}
	return nil
}
