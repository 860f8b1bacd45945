package room

import (
	"fmt"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

func init() { cluster.CarryType[*Error]("refusal") }

// An Error is a refusal that is fit to show a player.
type Error = refusal.Error

func refuse(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}
