package ui

import (
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// The keys of a [Notice]. The session sees them before any page, and no game or field has a use for them.
var (
	Act     = Bind("Ctrl+Y", "answer a notice", "ctrl+y")
	Dismiss = Bind("Ctrl+X", "decline", "ctrl+x")
)

// A Notice is a line of news from elsewhere on the server, with what [Act] does about it.
type Notice struct {
	Text, Purpose string
	// Declinable says that [Dismiss] tells the sender so.
	Declinable bool
}

// Line shortens the text, and never the keys, to a width.
func (n Notice) Line(width int) string {
	const leastText = 24
	hint := "  " + canvas.Hints(Act.Help().Key, n.Purpose)
	both := "  " + canvas.Hints(Act.Help().Key, n.Purpose, Dismiss.Help().Key, Dismiss.Help().Desc)
	if n.Declinable && width-canvas.Measure(both).X >= leastText {
		hint = both
	}
	return canvas.Good.Strong(screen.Shorten(n.Text, width-canvas.Measure(hint).X)) + hint
}

// OfferToCall is the line for a player who has nobody to play.
func OfferToCall(int) string {
	return canvas.Dim.Text("Nobody else is in this room.  ") + canvas.Hints(Act.Help().Key, "call for opponents")
}
