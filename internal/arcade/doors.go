package arcade

import (
	"sync/atomic"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Doors keep newcomers from a node of a cluster that is stopping, so that they go to another.
type Doors struct{ closed atomic.Bool }

// Close is for good.
func (d *Doors) Close() { d.closed.Store(true) }

// Check refuses with the code "shutdown" once they are closed.
func (d *Doors) Check() error {
	if d.closed.Load() {
		return refusal.New("shutdown", "This part of the server is stopping. Connect again in a moment.")
	}
	return nil
}
