package sim

// An Event is something that has just happened. A game lists it in every scene
// for as long as it is worth showing, so that a viewer who skips frames still
// learns of it, and a painter needs no memory.
type Event struct {
	// ID stays the same while it is listed. It is above zero, and above that of
	// any earlier event of the round.
	ID   uint32
	Kind EventKind
	// Age is the ticks since it happened. It is listed while Age is below Life.
	Age, Life int32
	// X and Y are where, and Size is how far it reaches, as in an [Entity].
	X, Y, Size int32
	// From is the angle from there to where a hit came from.
	From int32
	// Seat is whom it is about, and By is who caused it. Either may be nobody.
	Seat, By Seat
	// Team is the side that it is good for, if any.
	Team Team
	Text string
}

// An EventKind says what an [Event] is. A game may have others for its own views.
type EventKind string

const (
	// Hit is damage to a piece.
	Hit EventKind = "hit"
	// Explosion is the end of a piece.
	Explosion EventKind = "explosion"
	// Collected is something picked up, which Text names.
	Collected EventKind = "collected"
	// News is for everyone to read: Text, after the name of Seat if there is one.
	News EventKind = "news"
	// Scored is [News] that changes a side's points.
	Scored EventKind = "scored"
)

// A Label is one line of text on the board, in any script. A character is at most
// a pixel wide and two high, or two wide in East Asian scripts. A screen reader
// gets a scene's labels in their order.
type Label struct {
	// X and Y are the board pixel under its middle.
	X, Y  int
	Text  string
	Color Color
}
