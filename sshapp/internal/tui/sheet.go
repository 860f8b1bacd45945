package tui

import (
	"image"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/chatlog"
	"github.com/hovershell/hovershell/sshapp/internal/pages"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// sheetDelay is how long a change to a page waits to be drawn. A batch of keys, and a
// quick answer, then make one drawing, and there is no more than one in a tick.
const sheetDelay = time.Second / 30

// A sheet is the drawing of any page but the match.
type sheet struct {
	// text is what the display shows, and is empty if that is something else.
	text string
	due  time.Time

	// chatArea is empty, unless the page is the lobby.
	chatArea image.Rectangle
	chat     chatlog.Window
	chatDue  time.Time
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

// drawSheet paints a page's view in the middle of the window, if it has changed.
func (s *session) drawSheet() {
	s.sheet.due = time.Time{}
	if window := s.display.Bounds(); canvas.TooSmall(window.Size()) {
		canvas.Paint(&s.display, window, canvas.Canvas.AskForSize)
	} else if text := s.pageText(); text != s.sheet.text {
		s.sheet.drawText(&s.display, text, s.stack.Top(), &s.env)
	}
}

func (s *session) pageText() string {
	s.env.Player, s.env.Typing = s.member.Person().Name, s.stack.Typing()
	return s.env.Render(s.stack.Top())
}

func sheetArea(text string, width int, window image.Rectangle) image.Rectangle {
	return canvas.Centered(image.Pt(width, canvas.Height(text)), window)
}

func (s *sheet) drawText(display *screen.Display, text string, page tea.Model, env *pages.Env) {
	window, old, part := display.Bounds(), s.text, text
	area := sheetArea(text, env.PageWidth(), window)
	chat := pages.ChatIn(page)
	chatArea := chat.Area.Add(area.Min)
	if old != "" && canvas.Height(old) == area.Dy() && !canvas.HasCopyable(old) && !canvas.HasCopyable(text) {
		if !chatArea.Empty() && chatArea == s.chatArea { // most often only the rooms' clocks have moved
			area, part = changedRows(area, old, text)
		}
		window = area
	}
	canvas.Paint(display, window, func(c canvas.Canvas) {
		c.Styled(area, part)
		if window.Overlaps(chatArea) {
			env.Log.Draw(c, chatArea, chat.Lines)
			s.chat = chat.Lines
		}
	})
	s.text, s.chatArea = text, chatArea
}

// changedRows narrows the area of a text to where it differs from another as high.
func changedRows(area image.Rectangle, old, text string) (image.Rectangle, string) {
	were, rows := strings.Split(old, "\n"), strings.Split(text, "\n")
	first, end := 0, len(rows)
	for rows[first] == were[first] {
		first++
	}
	for rows[end-1] == were[end-1] {
		end--
	}
	return image.Rect(area.Min.X, area.Min.Y+first, area.Max.X, area.Min.Y+end), canvas.Lines(rows[first:end]...)
}
