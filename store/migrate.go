package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"time"

	"github.com/pressly/goose/v3"
	sqlite3 "modernc.org/sqlite/lib"
)

// migrate brings the database at path up to schema. It does not use db, which
// may write, until the file has been found sound.
func migrate(ctx context.Context, db *sql.DB, path string, schema fs.FS, log *slog.Logger) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, schema, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	latest := sources[len(sources)-1].Version
	version, err := inspect(ctx, path)
	if err != nil {
		return err
	}
	if version > latest {
		return fmt.Errorf("the database %s is from a newer version of Hovershell (schema %d; this one knows %d): upgrade, or restore a backup",
			path, version, latest)
	}
	if 0 < version && version < latest {
		saved := fmt.Sprintf("%s.schema-%d.%s", path, version, time.Now().UTC().Format("20060102-150405.000"))
		if err := copyDatabase(ctx, path, saved); err != nil {
			return fmt.Errorf("cannot copy the database before migrating it: %w", err)
		}
		log.Info("migrating the database", "from", version, "to", latest, "copy", saved)
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("cannot set up the database %s: %w", path, withOutageCause(err))
	}
	return nil
}

// inspect checks a database without changing what is committed in it, and
// returns its schema version: 0 if it is new.
func inspect(ctx context.Context, path string) (version int64, err error) {
	// SQLite would fall back to reading a file that it may not write.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return 0, fmt.Errorf("the database is not writable: %w", err)
	}
	if err := file.Close(); err != nil {
		return 0, err
	}
	// A crash during the switch to WAL leaves a journal, which only a writer can roll back.
	options := readerOptions
	if _, err := os.Stat(path + "-journal"); err == nil {
		options = recoveryOptions
	}
	db := connect(path, options, 1)
	defer func() { err = errors.Join(err, db.Close()) }()

	var verdict string
	var tables, versioned int
	err = db.QueryRowContext(ctx, `
		SELECT (SELECT * FROM pragma_quick_check LIMIT 1), count(*), count(*) FILTER (WHERE name = ?) FROM sqlite_schema`,
		goose.DefaultTablename).Scan(&verdict, &tables, &versioned)
	if code := resultCode(err); code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB {
		verdict, err = err.Error(), nil
	}
	switch {
	case err != nil:
		return 0, fmt.Errorf("cannot open the database %s: %w", path, withOutageCause(err))
	case verdict != "ok":
		return 0, fmt.Errorf("the database %s is corrupt (%q): restore a backup, or move it away to start afresh", path, verdict)
	case tables == 0:
		return 0, nil
	case versioned == 0:
		return 0, fmt.Errorf("%s is not a Hovershell database: move it away, or use another data folder", path)
	}
	err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM `+goose.DefaultTablename).Scan(&version)
	return version, err
}
