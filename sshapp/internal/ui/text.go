package ui

import (
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// sideStep is how many cells a key scrolls sideways.
const sideStep = 12

// A Text is more than may fit, scrolled by the keys that move a cursor.
type Text struct {
	write func(width int) string
	port  viewport.Model
	wide  bool
}

// NewText returns a text that is written anew for each width.
func NewText(write func(width int) string) *Text { return &Text{write: write, port: viewport.New()} }

func (t *Text) resize(width, rows int) {
	t.port.SetHeight(max(rows, 1))
	if width != t.port.Width() {
		content := t.write(width)
		t.wide = canvas.Measure(content).X > width
		t.port.SetWidth(width)
		t.port.SetContent(content)
		t.port.SetXOffset(0)
	}
}

// Update scrolls a text that is shown in a size.
func (t *Text) Update(msg tea.Msg, width, rows int) {
	t.resize(width, rows)
	t.port.SetYOffset(t.port.YOffset() + Step(msg, Up, Down) + (rows-1)*Step(msg, PageUp, PageDown))
	t.port.SetXOffset(t.port.XOffset() + sideStep*Step(msg, Left, Right))
}

// Overflows reports whether there is more than a size shows, across and down.
func (t *Text) Overflows(width, rows int) (across, down bool) {
	t.resize(width, rows)
	return t.wide, t.port.TotalLineCount() > rows
}

// View shows the text in a size.
func (t *Text) View(width, rows int) string {
	t.resize(width, rows)
	return t.port.View()
}
