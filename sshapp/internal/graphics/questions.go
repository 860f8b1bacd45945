package graphics

import (
	"image"
	"strings"
	"time"

	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// settleTime is how long a window must keep its size before images are drawn for it.
const settleTime = 300 * time.Millisecond

// questions are how a terminal comes to be known. Its owner sends the first [SizeQuestion].
// Only a terminal that answers is sent the protocol's query, which others might print or take
// for a title. The size is asked again after the query, so that its answer marks the end of both.
type questions struct {
	reported          image.Point
	queried, capable  bool
	ghostty           bool
	awaited, outdated bool
	askedAt, settled  time.Time
}

// IsAnswer reports whether a message from [keys.Read] is for Hear.
func IsAnswer(msg any) bool {
	switch msg.(type) {
	case keys.CellSize, keys.HasGraphics, keys.Version:
		return true
	}
	return false
}

// Hear takes an answer. It reports whether a drawing should follow.
func (q *questions) Hear(msg any) (changed bool) {
	before := *q
	switch msg := msg.(type) {
	case keys.HasGraphics:
		q.capable = q.queried
	case keys.Version:
		q.ghostty = q.ghostty || q.awaited && strings.HasPrefix(string(msg), "ghostty")
	case keys.CellSize:
		q.reported, q.awaited = image.Point(msg), false
		if !q.reported.In(usableCells) {
			q.reported = image.Point{}
		}
	}
	return *q != before
}

// Capable reports whether the terminal has said that it has the protocol.
func (q *questions) Capable() bool { return q.capable }

// Awaited reports whether an answer is on its way.
func (q *questions) Awaited() (since time.Time, awaited bool) { return q.askedAt, q.awaited }

// Ask sends any question that is due. If it reports true, the whole screen must be painted next.
func (q *questions) Ask(display *screen.Display) (repaint bool) {
	switch {
	case q.awaited:
	case !q.queried && q.reported != image.Point{}:
		q.queried, q.awaited, q.askedAt = true, true, time.Now()
		display.SendOnTopRow(query + SizeQuestion)
		return true
	case q.capable && q.outdated:
		q.awaited, q.outdated, q.askedAt = true, false, time.Now()
		display.Send(SizeQuestion)
	}
	return false
}

func (q *questions) known() bool {
	return q.capable && !q.awaited && !q.outdated && q.reported != image.Point{}
}
