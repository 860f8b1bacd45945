package sshapp

import (
	"cmp"
	"sync"
	"time"

	"github.com/hovershell/hovershell/sshapp/internal/tui"
)

// A window follows the size of a terminal. While someone drags its corner, it
// passes on the newest size at intervals, since each costs a whole drawing.
type window struct {
	resizes chan tui.Size
	// measured is false if the client gave no size, as OpenSSH does when its input is
	// no terminal.
	measured bool
	// mayBeLarge is asked about each large size, since memory goes by the cell.
	mayBeLarge func() bool

	mu      sync.Mutex
	size    tui.Size
	resting bool // a size was passed on less than an interval ago
	stale   bool // and there has been a change since
}

func newWindow(columns, rows uint32, mayBeLarge func() bool) *window {
	w := &window{resizes: make(chan tui.Size, 1), measured: columns > 0, mayBeLarge: mayBeLarge}
	w.size = w.clamp(columns, rows)
	return w
}

func (w *window) clamp(columns, rows uint32) tui.Size {
	if (columns > usualWidth || rows > usualHeight) && !w.mayBeLarge() {
		columns, rows = min(columns, usualWidth), min(rows, usualHeight)
	}
	return tui.Size{
		Width:  int(min(cmp.Or(columns, defaultWidth), maxWidth)),
		Height: int(min(cmp.Or(rows, defaultHeight), maxHeight)),
	}
}

// current takes back any older size that has not been read.
func (w *window) current() tui.Size {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.dropUnread()
	return w.size
}

// resize never blocks, whether or not anything reads the sizes. Zero means no change.
func (w *window) resize(columns, rows uint32) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.size, w.stale = w.clamp(cmp.Or(columns, uint32(w.size.Width)), cmp.Or(rows, uint32(w.size.Height))), true
	if !w.resting {
		w.forward()
	}
}

func (w *window) dropUnread() {
	select {
	case <-w.resizes:
	default:
	}
}

func (w *window) forward() {
	w.dropUnread()
	w.resizes <- w.size
	w.resting, w.stale = true, false
	time.AfterFunc(resizeInterval, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.resting = false
		if w.stale {
			w.forward()
		}
	})
}
