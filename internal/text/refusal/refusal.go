// Package refusal makes the errors that players are shown. Each is an
// [*Error]: a sentence, with a stable code for programs.
package refusal

import (
	"errors"
	"fmt"
)

// An Error is a refusal that is fit to show a player.
type Error struct {
	// Code is a stable word for programs, such as "room_full".
	Code    string `json:"code,omitzero"`
	Message string `json:"message,omitzero"`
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
