package store

import (
	"bufio"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/hovershell/hovershell/internal/disk"
)

// Backup copies the database in dir, as it is at one moment, to a new plain
// SQLite file, which appears whole or not at all. A server that is using dir is
// not held up, and the disk that dir is on may be full.
func Backup(ctx context.Context, dir, file string) error {
	path, err := findDatabase(dir)
	if err != nil {
		return err
	}
	return copyDatabase(ctx, path, file)
}

// WriteBackup is [Backup] to a stream. It needs no room on any disk, and the
// copy includes the database's free space, as zeros.
func WriteBackup(ctx context.Context, dir string, w io.Writer) error {
	path, err := findDatabase(dir)
	if err != nil {
		return err
	}
	if err := readForCopy(path, func(db *sql.DB) error { return writePages(ctx, db, w) }); err != nil {
		return fmt.Errorf("cannot copy %s: %w", path, err)
	}
	return nil
}

func findDatabase(dir string) (string, error) {
	path := filepath.Join(dir, databaseFile)
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("no database to back up: %w", err)
	}
	return filepath.Abs(path)
}

func copyDatabase(ctx context.Context, from, to string) error {
	to, err := filepath.Abs(to) // or SQLite would read a name such as "file:x" as a URI
	if err != nil {
		return err
	}
	if err := refuseToOverwrite(to); err != nil {
		return err
	}
	err = disk.Create(to, func(draft *os.File) error {
		err := readForCopy(from, func(db *sql.DB) error {
			_, err := db.ExecContext(ctx, `VACUUM INTO ?`, draft.Name())
			return err
		})
		if err != nil {
			return err
		}
		return refuseToOverwrite(to) // a large copy takes a while
	})
	if err != nil {
		return fmt.Errorf("cannot copy %s to %s: %w", from, to, err)
	}
	return nil
}

func refuseToOverwrite(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists, and a backup never overwrites a file", path)
	}
	return nil
}

// readForCopy calls read with the database. The first to open one must write an
// index beside it. On a full disk, SQLite is told to keep that in memory.
func readForCopy(path string, read func(*sql.DB) error) error {
	db := connect(path, readerOptions, 1)
	_, err := db.Exec(`SELECT 1 FROM sqlite_schema`)
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && failure.Code() == sqlite3.SQLITE_IOERR_SHMSIZE {
		err = db.Close()
		db = connect(path, readerOptions+"&readonly_shm=1", 1)
	}
	if err == nil {
		err = read(db)
	}
	return errors.Join(withOutageCause(err), db.Close())
}

func writePages(ctx context.Context, db *sql.DB, w io.Writer) error {
	pages, err := db.QueryContext(ctx, `SELECT pgno, data FROM sqlite_dbpage ORDER BY pgno`)
	if err != nil {
		return err
	}
	defer func() { _ = pages.Close() }()
	buffered := bufio.NewWriterSize(w, 64<<10)
	for pages.Next() {
		var number int64
		var page []byte
		if err := pages.Scan(&number, &page); err != nil {
			return err
		}
		wipePage(page, number) // the eraser may not have reached it yet
		if _, err := buffered.Write(page); err != nil {
			return err
		}
	}
	return errors.Join(pages.Err(), buffered.Flush())
}
