package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	sqlite3 "modernc.org/sqlite/lib"
)

// keptCopy matches the copies that an upgrade or a restore leaves in the data folder.
var keptCopy = regexp.MustCompile(`^hovershell\.db\.(schema-\d+|replaced)\.[\d.-]+$`)

const (
	copyOptions = recoveryOptions + "&_txlock=immediate&_pragma=foreign_keys(1)&_pragma=secure_delete(1)"
	// madeAt tells the copies of this database from those of another, in which an ID is someone else.
	madeAt = `SELECT CAST(tstamp AS TEXT) FROM goose_db_version ORDER BY id LIMIT 1`
	// erasedPlayers takes the IDs as JSON.
	erasedPlayers = `(SELECT id, name FROM players WHERE id IN (SELECT value FROM json_each(?1)))`
)

// copyErasures delete accounts from a copy of any schema. Each applies if the copy has its table.
// The copy's own foreign keys and triggers do the rest.
var copyErasures = []struct{ table, statement string }{
	{"rooms", `UPDATE rooms SET address = '' FROM ` + erasedPlayers + ` p WHERE p.id IN (maker, owner)`},
	{"rooms", `UPDATE rooms SET barred = (
			SELECT json_group_array(json(bar.value)) FROM json_each(barred) bar WHERE bar.value ->> 'ID' NOT IN (SELECT value FROM json_each(?1)))
		WHERE EXISTS (SELECT 1 FROM json_each(barred) bar WHERE bar.value ->> 'ID' IN (SELECT value FROM json_each(?1)))`},
	{"saved_rooms", `DELETE FROM saved_rooms WHERE EXISTS (SELECT 1 FROM ` + erasedPlayers + ` WHERE instr(room, CAST(name AS BLOB)) OR instr(cut_short, CAST(name AS BLOB)))`},
	{"admin_log", `UPDATE admin_log SET admin = '(deleted)' || substr(admin, length(p.name) + 1) FROM ` + erasedPlayers + ` p WHERE instr(admin || ' ', p.name || ' ') = 1`},
	{"admin_log", `UPDATE admin_log SET target = iif(action LIKE 'tournament %', target, '(deleted)'), detail = '' FROM ` + erasedPlayers + ` p
		WHERE action NOT IN ('announce', 'list', 'unlist') AND (target = p.name OR instr(' ' || replace(detail, '.', ' '), ' ' || replace(p.name, '.', ' ') || ' '))`},
	{"players", `DELETE FROM players WHERE id IN (SELECT value FROM json_each(?1))`},
}

func (e *eraser) eraseFromCopies(ctx context.Context, ids string) error {
	var made string
	if err := e.store.readers.QueryRowContext(ctx, madeAt).Scan(&made); err != nil {
		return err
	}
	dir := filepath.Dir(e.path)
	files, err := os.ReadDir(dir)
	for _, file := range files {
		if !keptCopy.MatchString(file.Name()) {
			continue
		}
		failure := eraseFromCopy(ctx, filepath.Join(dir, file.Name()), made, ids)
		switch resultCode(failure) {
		case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_ERROR: // trying again would not help
			e.log.Warn("a deleted account may still be in a copy of the database that cannot be changed", "file", file.Name(), "error", failure)
		default:
			if failure != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", file.Name(), failure))
			}
		}
	}
	return err
}

func eraseFromCopy(ctx context.Context, path, made, ids string) (err error) {
	db := connect(path, copyOptions, 1)
	defer func() { err = errors.Join(err, db.Close()) }()
	var named bool
	err = db.QueryRowContext(ctx, `SELECT (`+madeAt+`) = ?2 AND EXISTS `+erasedPlayers, ids, made).Scan(&named)
	if err != nil || !named {
		return err
	}
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer rollBack(tx)
	if err := errors.Join(deleteFromCopy(ctx, tx, ids), wipeFile(tx)); err != nil {
		return err
	}
	return tx.Commit()
}

func deleteFromCopy(ctx context.Context, tx *sql.Tx, ids string) error {
	tables, err := list(ctx, tx, func(name *string) []any { return []any{name} }, `SELECT name FROM sqlite_schema`)
	for _, each := range copyErasures {
		if err == nil && slices.Contains(tables, each.table) {
			_, err = tx.Exec(each.statement, ids)
		}
	}
	return err
}
