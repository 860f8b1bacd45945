package store

import (
	"context"
	"database/sql"
	"net/url"
	"path/filepath"
	"time"
)

// Pragmas go in the DSN, so that they reach every connection of a pool.
const (
	writerOptions = "_txlock=immediate&_pragma=busy_timeout(500)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_pragma=journal_size_limit(8388608)&_pragma=temp_store(MEMORY)"
	readerOptions   = "mode=ro&_pragma=busy_timeout(1000)&_pragma=temp_store(MEMORY)"
	recoveryOptions = "mode=rw&_pragma=busy_timeout(1000)&_pragma=temp_store(MEMORY)"
)

// connect makes a pool for the file at an absolute path. Its first use opens
// the file.
func connect(path, options string, connections int) *sql.DB {
	db, err := sql.Open("sqlite", dsn(path, options))
	if err != nil {
		panic(err) // only if the driver were not linked in
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

func dsn(path, options string) string {
	return (&url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(path), RawQuery: options}).String()
}

// rollBack ends tx unless it is committed, in which case its error is expected.
func rollBack(tx *sql.Tx) { _ = tx.Rollback() }

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// list runs a query and scans each row into the fields of a new T. The result
// is empty rather than nil, for the sake of JSON.
func list[T any](ctx context.Context, db querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	all := []T{}
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// affect runs a statement and counts the rows that it changed.
func affect(tx *sql.Tx, statement string, args ...any) (int64, error) {
	return affected(tx.Exec(statement, args...))
}

func affected(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// mustAffect runs a statement, and returns missing if it changed no row.
func mustAffect(tx *sql.Tx, missing error, statement string, args ...any) error {
	n, err := affect(tx, statement, args...)
	if err == nil && n == 0 {
		return missing
	}
	return err
}

// unixTime scans Unix seconds into a time, and NULL into the zero time.
type unixTime struct{ *time.Time }

func (u unixTime) Scan(value any) error {
	var seconds sql.NullInt64
	err := seconds.Scan(value)
	if seconds.Valid {
		*u.Time = time.Unix(seconds.Int64, 0).UTC()
	}
	return err
}

// deadline is t in Unix seconds, or NULL if t is zero. It rounds up, so that
// nothing ends early.
func deadline(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.Add(time.Second - 1).Unix(), Valid: !t.IsZero()}
}
