package command

import (
	"errors"
	"fmt"
)

// A refusal is a sentence for the player.
type refusal string

func (r refusal) Error() string { return string(r) }

// A usageError means that the command line itself was wrong.
type usageError struct{ refusal }

func misuse(format string, args ...any) error {
	return usageError{refusal(fmt.Sprintf(format, args...))}
}

// ExitCode is 2 for a wrong command line, and 1 for any other error.
func ExitCode(err error) int {
	if errors.As(err, new(usageError)) {
		return 2
	}
	return 1
}
