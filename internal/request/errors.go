package request

import (
	"errors"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

// A usageError means that the command line itself was wrong.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func misuse(format string, args ...any) error {
	return usageError{refusal.New("bad_command", format, args...)}
}

func errNotAdmin(row *Row) error {
	return refusal.New("not_admin", "Only an admin key may use %s.", row.Name)
}

// ExitCode is 2 for a wrong command line, and 1 for any other error.
func ExitCode(err error) int {
	if errors.As(err, new(usageError)) {
		return 2
	}
	return 1
}
