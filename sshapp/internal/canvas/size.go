package canvas

import "image"

// The smallest window in which everything works, and the one that shows everything at once.
// Each makes do with a row less, which tmux takes for itself.
var (
	SmallestWindow = image.Pt(40, 16)
	UsualWindow    = image.Pt(80, 24)
)

// TooSmall reports whether a window is smaller than [SmallestWindow].
func TooSmall(size image.Point) bool { return size.X < SmallestWindow.X || size.Y < SmallestWindow.Y-1 }

// Small reports whether a window is smaller than [UsualWindow].
func Small(size image.Point) bool { return size.X < UsualWindow.X || size.Y < UsualWindow.Y-1 }
