package sim

// A Landmark is something besides the players that a player must be able to find, such as
// a flag. A window that shows only a part of the board points to it.
type Landmark struct {
	// X and Y are its board pixel.
	X, Y int
	// Color is the pointer's, and its Glyph stands beside the arrow.
	Color Color
	// Target means that a tap on it fires at it. A tap on any other goes there.
	Target bool
}
