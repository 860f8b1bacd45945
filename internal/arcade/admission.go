package arcade

import (
	"sync/atomic"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Admission is closed on a process that is stopping while others go on, so that newcomers go to those.
type Admission struct{ closed atomic.Bool }

// Close is for good.
func (a *Admission) Close() { a.closed.Store(true) }

// Check refuses with the code "shutdown" once it is closed.
func (a *Admission) Check() error {
	if a.closed.Load() {
		return refusal.New("shutdown", "This part of the server is stopping. Connect again in a moment.")
	}
	return nil
}
