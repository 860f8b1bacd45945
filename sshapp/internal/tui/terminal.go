package tui

import (
	"io"
	"sync/atomic"

	"github.com/hovershell/hovershell/sshapp/internal/graphics"
)

// A Size is a window's size in cells, already clamped to what is drawn.
type Size struct{ Width, Height int }

// A Link carries bytes to a terminal, with no newline translation. Write may
// block.
type Link interface {
	io.Writer
	// Ready is false while the link is behind. Nothing is drawn then, and the
	// link's owner nudges the visit once it has caught up.
	Ready() bool
	// KeepStep says whether input can wait for the room's next tick. Flush
	// follows each wake, whether or not anything was written.
	KeepStep(bool)
	Flush()
}

// A Terminal is the far end of one connection.
type Terminal struct {
	Input   io.Reader
	Link    Link
	Term    string
	Env     []string
	Size    Size
	Resizes <-chan Size
	// Answers is whether Input comes from the terminal itself. If not, the answer to a
	// question would be left for the player's shell.
	Answers bool
	// Images is nil if the terminal is never to have sprites. Otherwise Bandwidth is that of Link.
	Images    *graphics.Cache
	Bandwidth Bandwidth
	// Presses, if set, counts the keys that are pressed. One costs far more than a byte of a paste.
	Presses *atomic.Int64
}
