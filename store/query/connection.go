package query

import (
	"context"
	"database/sql"
	"errors"
	"reflect"

	"modernc.org/libc"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

var sqliteLimits = map[int]int{
	sqlite3.SQLITE_LIMIT_LENGTH:              maxValueBytes,
	sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH: 500,
	sqlite3.SQLITE_LIMIT_ATTACHED:            0,
}

// A connection serves one query.
type connection struct {
	*sql.Conn
	tls    *libc.TLS
	handle uintptr
}

// withConnection opens a connection for as long as use runs. Whatever runs on it fails once ctx has ended or its memory is used up.
func withConnection(ctx context.Context, dsn string, use func(connection) error) error {
	db, err := sql.Open("sqlite", dsn)
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	c := connection{}
	if c.Conn, err = db.Conn(ctx); err != nil {
		return err
	}
	defer func() { _ = c.Close() }()
	if err := c.Raw(c.findHandles); err != nil {
		return err
	}
	for limit, value := range sqliteLimits {
		if _, err := sqlite.Limit(c.Conn, limit, value); err != nil {
			return err
		}
	}
	// Modules such as sqlite_dbpage read the whole file. Those for JSON come back when they are used.
	sqlite3.Xsqlite3_drop_modules(c.tls, c.handle, 0)

	memory, endBudget := newBudget(c.tls, maxMemory)
	defer endBudget()
	// The driver interrupts only the search for the first row.
	interrupted := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(interrupted)
		memory.exceeded.Store(true) // which also ends a long compilation
		sqlite3.Xsqlite3_interrupt(c.tls, c.handle)
	})
	err = use(c)
	if !stop() {
		<-interrupted
		return context.Cause(ctx)
	}
	if memory.exceeded.Load() {
		return errTooMuchMemory
	}
	return err
}

// findHandles reads two fields that the driver does not export.
func (c *connection) findHandles(driverConn any) error {
	fields := reflect.ValueOf(driverConn).Elem()
	tls, handle := fields.FieldByName("tls"), fields.FieldByName("db")
	if !wrapping || !tls.IsValid() || tls.Type() != reflect.TypeFor[*libc.TLS]() || handle.Kind() != reflect.Uintptr {
		return errors.New("a query cannot be limited with this build of the SQLite driver")
	}
	c.tls, c.handle = (*libc.TLS)(tls.UnsafePointer()), uintptr(handle.Uint())
	return nil
}

// allowOnlySelect holds for the rest of the connection's life.
func (c connection) allowOnlySelect() error {
	return c.Raw(func(driverConn any) error {
		return driverConn.(sqlite.AuthorizerRegisterer).RegisterAuthorizer(authorize)
	})
}

func authorize(action sqlite.AuthorizerActionCode, _, function, _, _ string) sqlite.AuthorizerReturnCode {
	switch action {
	case sqlite.AuthSelect, sqlite.AuthRead, sqlite.AuthRecursive:
		return sqlite.AuthorizerOK
	case sqlite.AuthFunction:
		if function != "load_extension" && function != "rtreecheck" { // which reads tables by name
			return sqlite.AuthorizerOK
		}
	}
	return sqlite.AuthorizerDeny
}

// eachRow returns the columns of a statement, after it has passed on the rows. The slice of cells is reused.
// It takes no context, since [withConnection] watches one.
func (c connection) eachRow(statement string, use func(columns []string, cells []any) error, args ...any) (columns []string, err error) {
	rows, err := c.QueryContext(context.Background(), statement, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	if columns, err = rows.Columns(); err != nil {
		return nil, err
	}
	cells, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range cells {
		targets[i] = &cells[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		if err := use(columns, cells); err != nil {
			return nil, err
		}
	}
	return columns, rows.Err()
}
