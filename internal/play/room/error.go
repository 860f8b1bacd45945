package room

import (
	"fmt"

	"github.com/hovershell/hovershell/internal/cluster"
)

func init() { cluster.CarryType[*Error]("refusal") }

// An Error is a refusal that is fit to show a player.
type Error struct {
	// Code is a stable word for programs, such as "room_full".
	Code    string
	Message string
}

func (e *Error) Error() string { return e.Message }

func refuse(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}
