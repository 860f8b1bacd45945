package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/migrations"
	"github.com/hovershell/hovershell/store/query"
)

const (
	databaseFile = "hovershell.db"
	maxReaders   = 4
)

// Store is an open data folder. It is safe for concurrent use.
type Store struct {
	boards   boardCache
	readers  *sql.DB
	queries  *query.Runner
	writer   *writer
	queue    *queue
	ledger   *ledger
	eraser   *eraser
	chat     unsavedChat
	motdFlag atomic.Pointer[string]
	opened   time.Time
	close    func() error
}

// Open opens the database in dir, making both if need be, and locks the folder
// against a second server. An older database is copied and then migrated. One
// that is corrupt, or from a newer version, is refused and left as it is.
func Open(dir string, log *slog.Logger) (*Store, error) {
	return open(dir, log, migrations.Files)
}

func open(dir string, log *slog.Logger, schema fs.FS) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := disk.MakeDir(dir); err != nil {
		return nil, fmt.Errorf("cannot make the data folder %s: %w", dir, err)
	}
	unlock, err := lockFolder(dir)
	if err != nil {
		return nil, err
	}
	removeLeftovers(dir, log)
	path := filepath.Join(dir, databaseFile)
	db := connect(path, writerOptions, 1)
	if err := migrate(context.Background(), db, path, schema, log); err != nil {
		return nil, errors.Join(err, db.Close(), unlock())
	}
	ledger, err := prepareLedger(db)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("the tables of %s are not as expected: %w", path, err), db.Close(), unlock())
	}
	s := &Store{ledger: ledger, readers: connect(path, readerOptions, maxReaders), writer: newWriter(db, log), opened: time.Now()}
	s.queries = query.NewRunner(dsn(path, readerOptions))
	if err := s.startQueue(dir, log); err != nil {
		return nil, errors.Join(err, s.readers.Close(), db.Close(), unlock())
	}
	s.startEraser(path, log)
	s.close = sync.OnceValue(func() error {
		s.queries.Close()
		s.saveChat(true)
		s.eraser.close()
		// The writer closes last, which folds the log into the main file.
		return errors.Join(s.queue.close(), s.readers.Close(), db.Close(), unlock())
	})
	if err := s.backfillSkeletons(); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot read the names in %s: %w", path, err), s.close())
	}
	return s, nil
}

// removeLeftovers removes the copies of the database that a killed restore, upgrade or backup has left,
// which no erasure would reach. Another node that shares the folder may be writing a host key.
func removeLeftovers(dir string, log *slog.Logger) {
	if err := errors.Join(os.RemoveAll(filepath.Join(dir, stagingFolder)), disk.RemoveDrafts(dir, "ssh_host_")); err != nil {
		log.Warn("a copy of the database that was cut short cannot be removed", "error", err)
	}
}

// Close stores what is queued and releases the folder. What the database does not take waits
// in a file for the next start. The error says how many writes were lost, if any were.
func (s *Store) Close() error { return s.close() }

// Health is nil, or says why writes are waiting.
func (s *Store) Health() error {
	cause := s.writer.outage()
	if cause == "" {
		return nil
	}
	return refuse(ErrUnavailable, "%s; %s", cause, s.queue.backlog())
}

// write commits change before it returns, or fails within about a second.
func (s *Store) write(ctx context.Context, change change) error {
	err := s.writer.commit(ctx, change)
	if errors.Is(err, ErrUnavailable) {
		s.queue.wake() // to watch for the end of the outage
	}
	return err
}

// read runs several queries on one snapshot.
func (s *Store) read(ctx context.Context, queries func(*sql.Tx) error) error {
	tx, err := s.readers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer rollBack(tx)
	return queries(tx)
}
