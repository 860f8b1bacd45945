package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// A Cursor is the chosen row of a list.
type Cursor int

// Move follows a key up or down a list of so many rows, and reports whether it was
// such a key.
func (c *Cursor) Move(msg tea.Msg, rows int) bool {
	step := Step(msg, Up, Down)
	*c = Cursor(Cycle(min(int(*c), rows-1), step, rows))
	return step != 0
}

// window returns the rows to show, in a space for so many.
func (c Cursor) window(rows, space int) (first, end int) {
	first = max(0, min(int(c)-space/2, rows-space))
	return first, min(rows, first+space)
}

// Cycle returns the index so many steps along from another, going round.
func Cycle(index, step, length int) int {
	if length <= 0 {
		return 0
	}
	return (max(index, 0) + step + length) % length
}

// Next is Cycle for the values of a list.
func Next[T comparable](values []T, current T, step int) T {
	return values[Cycle(slices.Index(values, current), step, len(values))]
}

// An Item is a row that does something.
type Item struct {
	Label, Help string
	Choose      func() tea.Cmd
}

// Does returns an item that runs a command.
func Does(label string, cmd tea.Cmd) Item {
	return Item{Label: label, Choose: func() tea.Cmd { return cmd }}
}

// A Menu is a list of things to do.
type Menu struct {
	Cursor Cursor
	// Items is asked at each use, and returns at least one.
	Items func() []Item
}

// Update moves the cursor, or returns the command of the item that was chosen.
func (m *Menu) Update(msg tea.Msg) tea.Cmd {
	if Pressed(msg, Choose) {
		return m.Chosen().Choose()
	}
	if Pressed(msg, Move) {
		m.Cursor.Move(msg, len(m.Items()))
	}
	return nil
}

// Chosen returns the item under the cursor.
func (m *Menu) Chosen() Item {
	items := m.Items()
	return items[min(int(m.Cursor), len(items)-1)]
}

// View shows at most so many rows, with labels of a width.
func (m *Menu) View(width, rows int) string {
	var lines []string
	items := m.Items()
	first, end := m.Cursor.window(len(items), rows)
	for i := first; i < end; i++ {
		lines = append(lines, canvas.Choice(canvas.Pad(items[i].Label, width), i == min(int(m.Cursor), len(items)-1)))
	}
	return canvas.Lines(lines...)
}

// Tabs shows a few words, of which one is in force.
func Tabs(chosen int, words ...string) (line string) {
	for i, word := range words {
		if i == chosen {
			line += canvas.Accent.Strong("[" + word + "]")
		} else {
			line += canvas.Dim.Text(" " + word + " ")
		}
	}
	return line
}

// If returns one of two values.
func If[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
