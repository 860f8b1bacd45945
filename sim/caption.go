package sim

// A Caption says what a thing on the board is, in a terminal that has only coloured cells to
// show it with. It is written next to the thing, under it if there is room, and never hides a piece.
type Caption struct {
	// X and Y are the thing's centre, and Reach is its radius, in the units of an [Entity].
	X, Y, Reach int32
	// Text is a word or two of ASCII. Without it, the thing is put in round brackets.
	Text  string
	Color Color
}
