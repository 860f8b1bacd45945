package ui

import (
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"
)

// sideStep is how many cells a key scrolls sideways.
const sideStep = 12

// A Text is more than may fit, scrolled by the keys that move a cursor.
type Text struct{ port viewport.Model }

// NewText returns a text as wide as a sheet's body.
func NewText(content string) Text {
	port := viewport.New(viewport.WithWidth(BodyWidth))
	port.SetContent(content)
	return Text{port}
}

// Update scrolls a text that is shown in so many rows.
func (t *Text) Update(msg tea.Msg, rows int) {
	t.port.SetHeight(rows)
	t.port.SetYOffset(t.port.YOffset() + Step(msg, Up, Down) + (rows-1)*Step(msg, PageUp, PageDown))
	t.port.SetXOffset(t.port.XOffset() + sideStep*Step(msg, Left, Right))
}

// Overflows reports whether there is more than so many rows show.
func (t Text) Overflows(rows int) bool { return t.port.TotalLineCount() > rows }

// View shows so many rows.
func (t Text) View(rows int) string {
	t.port.SetHeight(rows)
	return t.port.View()
}
