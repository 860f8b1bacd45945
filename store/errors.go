package store

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Errors to test for with [errors.Is]. The message of an error that wraps one
// names the cause, and is fit to show a player.
var (
	ErrNotFound    = errors.New("not found")
	ErrNameTaken   = errors.New("that name is taken")
	ErrBadName     = errors.New("that name cannot be used")
	ErrUnavailable = errors.New("nothing can be saved just now")
	ErrTooMany     = errors.New("there are too many already")
	ErrLastDevice  = errors.New("the last key or browser of an account cannot be removed")
)

var errNoAccount = refuse(ErrNotFound, "that account no longer exists")

// explainedError is one of the exported errors, in words of its own.
type explainedError struct {
	kind    error
	message string
}

func (r explainedError) Error() string { return r.message }
func (r explainedError) Unwrap() error { return r.kind }

func refuse(kind error, format string, args ...any) error {
	return explainedError{kind, fmt.Sprintf(format, args...)}
}

// resultCode is SQLite's primary result code for err, or 0.
func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

// outageCause says why the database takes no writes at all. It is empty if err
// is nil or concerns only the statement that met it.
func outageCause(err error) string {
	switch resultCode(err) {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL:
		return "the database is locked"
	case sqlite3.SQLITE_FULL:
		return "the disk is full"
	case sqlite3.SQLITE_IOERR: // also what a quota or a file size limit gives
		return "the disk is full or failing"
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return "the database is not writable"
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return "the database is corrupt"
	}
	return ""
}

// withOutageCause puts the cause of an outage before SQLite's own message.
func withOutageCause(err error) error {
	if cause := outageCause(err); cause != "" {
		return fmt.Errorf("%s: %w", cause, err)
	}
	return err
}
