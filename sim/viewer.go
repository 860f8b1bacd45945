package sim

// A Viewer is a [Match] that shows each seat something of its own: a hand of
// cards, or a window on a large world. Its Paint is then what spectators see, and
// what everyone sees before the first step. Any player can also be a spectator, so
// Paint must hold no secret.
type Viewer interface {
	// PaintFor fills in an empty scene that only the player in a seat is sent, and
	// changes nothing in the match. Points, ranks and sides are those of Paint.
	PaintFor(seat Seat, scene *Scene)
}
