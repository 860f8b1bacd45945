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
func (n Notice) Line(width int) string { return n.LineWith(width, Act.Help().Key, Dismiss.Help().Key) }

// LineWith is Line with other keys. The second may be empty.
func (n Notice) LineWith(width int, act, dismiss string) string {
	const leastText = 24
	hint := "  " + canvas.Hints(act, n.Purpose)
	both := "  " + canvas.Hints(act, n.Purpose, dismiss, Dismiss.Help().Desc)
	if n.Declinable && dismiss != "" && width-canvas.Measure(both).X >= leastText {
		hint = both
	}
	return canvas.Good.Strong(screen.Shorten(n.Text, width-canvas.Measure(hint).X)) + hint
}

// NoticeLine is the window's notice, with the keys that answer it just now.
func (w *Window) NoticeLine(width int) string {
	if w.Phone && !w.Typing {
		return w.Notice.LineWith(width, w.letters("y"), w.letters("x"))
	}
	return w.Notice.Line(width)
}

// OfferToCall is the line for a player who has nobody to play.
func OfferToCall(width int, key string) string {
	hint := canvas.Hints(key, "call for opponents")
	line := canvas.Dim.Text("Nobody else is in this room.  ") + hint
	return If(canvas.Measure(line).X <= width, line, hint)
}
