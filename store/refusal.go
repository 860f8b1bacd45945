package store

import (
	"context"
	"errors"
	"log/slog"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

var refusalCodes = map[error]string{
	ErrNotFound:    "not_found",
	ErrNameTaken:   "name_taken",
	ErrBadName:     "bad_name",
	ErrUnavailable: "unavailable",
	ErrTooMany:     "rate_limited",
	ErrLastDevice:  "last_device",
}

// Refusal turns an error from the store into a refusal, and nil into nil.
// What is not meant for players goes to the log.
func Refusal(log *slog.Logger, err error) error {
	if err == nil {
		return nil
	}
	for known, code := range refusalCodes {
		if errors.Is(err, known) {
			return refusal.New(code, "%v", err)
		}
	}
	if !errors.Is(err, context.Canceled) { // or the visitor has only hung up
		log.Error("database request failed", "error", err)
	}
	return refusal.New("unavailable", "The database could not answer. Try again in a moment.")
}
