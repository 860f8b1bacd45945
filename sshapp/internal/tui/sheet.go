package tui

import (
	"image"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// sheetDelay is how long a change to a page waits to be drawn. A batch of keys, and a
// quick answer, then make one drawing, and there is no more than one in a tick.
const sheetDelay = time.Second / 30

// A sheet is the drawing of any page but the match.
type sheet struct {
	// text is what the display shows, and is empty if that is something else.
	text string
	due  time.Time
}

// ready is asked while the page has changed. It has wake called when the time comes.
func (s *sheet) ready(wake func()) bool {
	now := time.Now()
	if s.due.IsZero() {
		s.due = now.Add(sheetDelay)
		time.AfterFunc(sheetDelay, wake)
	}
	return !now.Before(s.due)
}

// draw paints a page's view in the middle of the window, if it has changed.
func (s *sheet) draw(display *screen.Display, page tea.Model) {
	s.due = time.Time{}
	window := display.Bounds()
	if window.Dx() < ui.Width || window.Dy() < ui.Height-1 { // tmux takes a row
		canvas.Paint(display, window, func(c canvas.Canvas) { c.AskForSize(image.Pt(ui.Width, ui.Height)) })
		return
	}
	text := page.View().Content
	if text == s.text {
		return
	}
	area := canvas.Centered(image.Pt(ui.Width, canvas.Height(text)), window)
	if s.text != "" && canvas.Height(s.text) == area.Dy() {
		window = area
	}
	canvas.Paint(display, window, func(c canvas.Canvas) { c.Styled(area, text) })
	s.text = text
}
