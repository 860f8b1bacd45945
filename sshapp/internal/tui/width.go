package tui

import (
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/sshapp/internal/graphics"
)

// Many East Asian terminals give two cells to blocks, lines and other characters of
// ambiguous width, and nothing in their environment says so. So two such characters are
// written, and the terminal is asked where its cursor is. They go on the second row,
// because a report from the first looks like F3.
const (
	widthQuestion = "\x1b[2H▀°" + ansi.RequestCursorPositionReport
	// cursorQuestion is the same with nothing written.
	cursorQuestion = "\x1b[2H" + ansi.RequestCursorPositionReport
	narrowColumn   = 2
	// answerWait is how long after the question a session stays to take the answer.
	answerWait = 3 * time.Second
)

// A widthProbe is the question that every terminal is asked.
type widthProbe struct {
	// wanted is false once it has been asked, or if no answer would be read.
	wanted  bool
	askedAt time.Time
	// answered is nil unless an answer is awaited.
	answered chan struct{}
}

// askWidth must come before a drawing of every cell.
func (s *session) askWidth() {
	const leastWidth, leastHeight = 6, 2
	if s.probe.wanted && !s.env.Look.ASCII && s.size.Width >= leastWidth && s.size.Height >= leastHeight {
		s.probe = widthProbe{askedAt: time.Now(), answered: make(chan struct{})}
		s.display.Send(graphics.SizeQuestion + widthQuestion) // any answer to the first comes first
	}
}

// handleCursorReport takes a cursor report's column, counted from 0.
func (s *session) handleCursorReport(column int) {
	if s.probe.answered == nil {
		return
	}
	s.probe.stop()
	if column > narrowColumn {
		s.guess.ASCII, s.guess.Wide = true, true
		s.useSettings(s.env.Saved)
		s.changed()
	}
}

func (p *widthProbe) stop() {
	if p.answered != nil {
		close(p.answered)
	}
	*p = widthProbe{}
}

// awaitWidth keeps an ended session open for an answer that is on its way, which
// would otherwise be typed into the player's shell.
func (s *session) awaitWidth() {
	s.mu.Lock()
	probe := s.probe
	s.mu.Unlock()
	if probe.answered == nil {
		return
	}
	select {
	case <-probe.answered:
	case <-s.env.Ctx.Done():
	case <-time.After(answerWait - time.Since(probe.askedAt)):
	}
}
