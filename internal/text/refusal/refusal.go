// Package refusal makes the errors that players are shown. Each is an
// [*Error]: a sentence, with a stable code for programs.
package refusal

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/hovershell/hovershell/store"
)

// An Error is a refusal that is fit to show a player.
type Error struct {
	// Code is a stable word for programs, such as "room_full".
	Code    string
	Message string
}

func (e *Error) Error() string { return e.Message }

// New returns a refusal.
func New(code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Code returns the code of a refusal, and nothing for any other error.
func Code(err error) string {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return ""
}

var storeCodes = map[error]string{
	store.ErrNotFound:    "not_found",
	store.ErrNameTaken:   "name_taken",
	store.ErrBadName:     "bad_name",
	store.ErrUnavailable: "unavailable",
	store.ErrLastDevice:  "last_device",
}

// FromStore turns an error from the store into a refusal, and nil into nil.
// What is not meant for players goes to the log.
func FromStore(log *slog.Logger, err error) error {
	if err == nil {
		return nil
	}
	for known, code := range storeCodes {
		if errors.Is(err, known) {
			return New(code, "%v", err)
		}
	}
	if !errors.Is(err, context.Canceled) { // or the visitor has only hung up
		log.Error("database request failed", "error", err)
	}
	return New("unavailable", "The database could not answer. Try again in a moment.")
}
