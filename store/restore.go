package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/disk"
)

// stagingFolder is in the data folder, so that one rename puts the backup in place.
const stagingFolder = ".restoring"

// isStaged is true of the databases that a restore opens.
func isStaged(database string) bool {
	dir := filepath.Dir(database)
	return filepath.Base(dir) == stagingFolder || filepath.Base(filepath.Dir(dir)) == stagingFolder
}

// replacedPrefix starts the name of the copy that undoes a restore.
const replacedPrefix = databaseFile + ".replaced."

// Restored says what a restore has done.
type Restored struct {
	Accounts, Matches int
	// Replaced is where the former database is now, if there was one.
	Replaced string
}

// Restore makes a backup the database of the folder dir, which no server may be using. The
// backup is checked and migrated first. After an error or a crash, the folder has its former
// database or the restored one, whole.
func Restore(ctx context.Context, dir, file string, log *slog.Logger) (Restored, error) {
	undoing := strings.HasPrefix(filepath.Base(file), replacedPrefix)
	return restore(ctx, dir, undoing, log, func(staged string) error {
		if err := copyWithLog(file, staged); err != nil {
			return fmt.Errorf("cannot read the backup: %w", err)
		}
		return nil
	})
}

// RestoreFrom is [Restore] from a stream.
func RestoreFrom(ctx context.Context, dir string, backup io.Reader, log *slog.Logger) (Restored, error) {
	return restore(ctx, dir, false, log, func(staged string) error { return writeSynced(staged, backup) })
}

func restore(ctx context.Context, dir string, undoing bool, log *slog.Logger, fetch func(staged string) error) (done Restored, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return done, err
	}
	if err := disk.MakeDir(dir); err != nil {
		return done, fmt.Errorf("cannot make the data folder %s: %w", dir, err)
	}
	unlock, err := lockFolder(dir)
	if err != nil {
		return done, fmt.Errorf("nothing was restored: %w", err)
	}
	staging := filepath.Join(dir, stagingFolder)
	defer func() { err = errors.Join(err, os.RemoveAll(staging), unlock()) }()

	// A restore that crashed has left its folder.
	err = errors.Join(giveToOwner(dir, filepath.Join(dir, lockFile)), os.RemoveAll(staging), os.Mkdir(staging, 0o700), giveToOwner(dir, staging))
	r := restoration{path: filepath.Join(dir, databaseFile), staged: filepath.Join(staging, databaseFile), undoing: undoing, log: log}
	for _, step := range []func(context.Context) error{func(context.Context) error { return fetch(r.staged) }, r.check, r.identify, r.prepare, r.keepFormer, r.swap} {
		if err == nil {
			err = step(ctx)
		}
	}
	if err != nil {
		return done, fmt.Errorf("nothing was restored: %w", err)
	}
	log.Info("restored the database", "path", r.path, "accounts", r.Accounts, "matches", r.Matches, "replaced", r.Replaced)
	if err := disk.SyncDir(dir); err != nil {
		return r.Restored, err
	}
	for _, file := range r.spent {
		err = errors.Join(err, unlessMissing(os.Remove(file)))
	}
	return r.Restored, err
}

// A restoration is the steps of one restore. Only the last changes what a server would open.
type restoration struct {
	Restored
	path, staged string
	log          *slog.Logger
	// undoing says that the backup is the copy that an earlier restore kept.
	undoing bool
	// These are the identities' IDs. The former one is empty if it cannot be read.
	id, formerID string
	// spent are the files of waiting writes that have been stored.
	spent []string
}

// check is stricter than a server's start, since it also compares each index with its table.
func (r *restoration) check(ctx context.Context) (err error) {
	db := connect(r.staged, recoveryOptions, 1)
	defer func() { err = errors.Join(err, db.Close()) }()
	var verdict string
	var pageSize, tables int64
	err = db.QueryRowContext(ctx, `
		SELECT (SELECT * FROM pragma_integrity_check LIMIT 1), (SELECT page_size FROM pragma_page_size), count(*)
		FROM sqlite_schema WHERE name IN ('players', 'goose_db_version')`).Scan(&verdict, &pageSize, &tables)
	if err != nil {
		return fmt.Errorf("the backup is damaged, or is no database: %w", err)
	}
	file, err := os.Stat(r.staged)
	switch {
	case err != nil:
		return err
	case file.Size() == 0:
		return errors.New("the backup is empty")
	case file.Size()%pageSize != 0:
		return errors.New("the backup is damaged: its end is missing")
	case verdict != "ok":
		return fmt.Errorf("the backup is damaged: %s", verdict)
	case tables != 2:
		return errors.New("the backup is not a Hovershell database")
	}
	return nil
}

// identify migrates the backup, and compares it with the database that it replaces.
func (r *restoration) identify(ctx context.Context) error {
	return withStore(r.staged, func(restored *Store) error {
		var was Identity
		r.consultFormer(func(former *sql.DB) (err error) {
			was, err = readIdentity(ctx, former)
			return err
		})
		// This is what makes a cluster take it, and refuse the one that it replaces.
		is, err := restored.RaiseVersion(ctx, was.Version)
		r.id, r.formerID = is.ID, was.ID
		if err == nil && was.ID != is.ID && was.ID != "" {
			r.log.Warn("the backup is of another database than the one that it replaces", "backup", is.ID, "replaced", was.ID)
		}
		return err
	})
}

func (r *restoration) prepare(ctx context.Context) error {
	// The logs that wait are of rounds that the backup does not have.
	_, files, err := r.copyWaitingWrites(r.staged, r.id, func(w *write) bool { return w.Log == nil })
	if err != nil {
		return err
	}
	r.spent = files
	return withStore(r.staged, func(restored *Store) error {
		if err := restored.Flush(ctx); err != nil {
			return err
		}
		if r.id == r.formerID {
			r.consultFormer(func(former *sql.DB) error { return carryOver(ctx, former, restored) })
		} else {
			r.carryFromReplaced(ctx, restored)
		}
		// A backup's rounds have ended since, and would be played again to other results. Those of a replaced database are still paused.
		// The position passes the folder's waiting writes, in case a crash leaves their file.
		err := restored.write(ctx, execution(`DELETE FROM room_logs WHERE NOT ?1; UPDATE queue_position SET stored = max(stored, ?2)`,
			[]any{r.undoing, time.Now().UnixMicro()}))
		if err != nil {
			return err
		}
		return restored.readers.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM matches)`).Scan(&r.Accounts, &r.Matches)
	})
}

func withStore(path string, use func(*Store) error) error {
	s, err := Open(filepath.Dir(path), slog.New(slog.DiscardHandler))
	if err != nil {
		return fmt.Errorf("the backup cannot be used: %w", err)
	}
	return errors.Join(use(s), s.Close())
}

// consultFormer only warns of an error, since damage is the usual reason for a restore.
func (r *restoration) consultFormer(read func(*sql.DB) error) {
	if _, err := os.Stat(r.path); errors.Is(err, fs.ErrNotExist) {
		return
	}
	// Closing a connection that may write folds a crashed server's log into the main file.
	former := connect(r.path, recoveryOptions, 1)
	if err := errors.Join(read(former), former.Close()); err != nil {
		r.log.Warn("the database that is being replaced cannot be read in full, so accounts deleted since the backup may come back", "error", err)
	}
}

// carryFromReplaced takes the last readable state of the backup's database from the copies that earlier restores kept.
func (r *restoration) carryFromReplaced(ctx context.Context, restored *Store) {
	dir := filepath.Dir(r.path)
	files, _ := os.ReadDir(dir) // it has just been locked
	for _, file := range slices.Backward(files) {
		if !keptCopy.MatchString(file.Name()) || !strings.HasPrefix(file.Name(), replacedPrefix) {
			continue
		}
		replaced := connect(filepath.Join(dir, file.Name()), recoveryOptions, 1)
		was, _ := readIdentity(ctx, replaced)
		var err error
		if was.ID == r.id {
			err = carryOver(ctx, replaced, restored)
		}
		if err := errors.Join(err, replaced.Close()); err != nil {
			r.log.Warn("a copy cannot be read in full, so accounts deleted since the backup may come back", "file", file.Name(), "error", err)
		} else if was.ID == r.id {
			return
		}
	}
}

// copyWaitingWrites puts those that the data folder has for an identity beside a database, which stores them when it is opened.
func (r *restoration) copyWaitingWrites(database, id string, wanted func(*write) bool) (found bool, files []string, err error) {
	records, files, err := disk.ReadSpool(filepath.Join(filepath.Dir(r.path), waitingFile), id)
	if err != nil || len(records) == 0 {
		return false, nil, err
	}
	var text []byte
	for _, record := range records {
		if w := new(write); json.Unmarshal(record, w) != nil || wanted(w) {
			text = append(append(text, record...), '\n')
		}
	}
	return true, files, os.WriteFile(filepath.Join(filepath.Dir(database), waitingFile), text, 0o600)
}

// keepFormer copies, since a move would leave a moment with no database, and a server would then make a new one.
func (r *restoration) keepFormer(ctx context.Context) error {
	if _, err := os.Stat(r.path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	dir, copied := filepath.Dir(r.path), filepath.Join(filepath.Dir(r.staged), "former", databaseFile)
	if err := errors.Join(os.Mkdir(filepath.Dir(copied), 0o700), giveToOwner(dir, filepath.Dir(copied)), copyWithLog(r.path, copied)); err != nil {
		return fmt.Errorf("cannot keep a copy of the database that would be replaced: %w", err)
	}
	// With its waiting writes, the copy undoes the restore in full.
	waiting, files, err := r.copyWaitingWrites(copied, r.formerID, func(*write) bool { return true })
	if err != nil {
		return err
	}
	if waiting && withStore(copied, func(s *Store) error { return s.Flush(ctx) }) == nil { // a damaged one is left as it is
		r.spent = append(r.spent, files...)
	}
	r.Replaced = filepath.Join(dir, replacedPrefix+time.Now().UTC().Format("20060102-150405.000"))
	for _, suffix := range []string{walSuffix, ""} {
		err := giveToOwner(dir, copied+suffix)
		if err == nil {
			err = os.Rename(copied+suffix, r.Replaced+suffix)
		}
		if err := unlessMissing(err); err != nil {
			return err
		}
	}
	return disk.SyncDir(dir)
}

func (r *restoration) swap(context.Context) error {
	if _, err := os.Stat(r.staged + walSuffix); err == nil {
		return errors.New("the backup could not be written out: the disk may be full")
	}
	dir := filepath.Dir(r.path)
	if err := giveToOwner(dir, r.staged); err != nil {
		return err
	}
	// SQLite would apply these to the restored database. Only a damaged one has left any.
	for _, suffix := range []string{walSuffix, "-shm", "-journal"} {
		if err := unlessMissing(os.Remove(r.path + suffix)); err != nil {
			return err
		}
	}
	if err := disk.SyncDir(dir); err != nil {
		return err
	}
	return os.Rename(r.staged, r.path)
}
