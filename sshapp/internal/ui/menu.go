package ui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// A Cursor is the chosen row of a list. It is negative if there is none.
type Cursor int

// Move follows a key up or down a list of so many rows, and reports whether it was
// such a key.
func (c *Cursor) Move(msg tea.Msg, rows int) bool {
	step := Step(msg, Up, Down)
	switch {
	case *c >= 0:
		*c = Cursor(Cycle(min(int(*c), rows-1), step, rows))
	case step != 0:
		*c = 0
	}
	return step != 0
}

// window returns the rows to show, in a space for so many.
func (c Cursor) window(rows, space int) (first, end int) {
	space = max(space, 1)
	first = max(0, min(int(c)-space/2, rows-space))
	return first, min(rows, first+space)
}

// Button returns a row's line, on which a tap chooses it.
func (c Cursor) Button(row int, line string) string {
	return canvas.Tappable(line, c.stepsTo(row), canvas.Press{Key: canvas.KeyEnter, Times: 1})
}

func (c Cursor) stepsTo(row int) canvas.Press {
	return canvas.Steps(row-int(c), canvas.KeyUp, canvas.KeyDown)
}

// markMore puts an arrow before the first or the last line shown, if there are more beyond it.
func markMore(line string, at, first, end, total int) string {
	rest, unchosen := strings.CutPrefix(line, " ")
	switch {
	case unchosen && at == first && first > 0:
		return canvas.Dim.Text("↑") + rest
	case unchosen && at == end-1 && end < total:
		return canvas.Dim.Text("↓") + rest
	}
	return line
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

// A Menu is a list of things to do. While the list changes, the cursor stays with its
// label. If that label goes, the cursor moves to the first item, which must be harmless:
// the label's place may now hold its opposite.
type Menu struct {
	// Items is asked at each use, and returns at least one.
	Items func() []Item

	cursor Cursor
	label  string // empty until the first use
}

// Reset puts the cursor on the first item.
func (m *Menu) Reset() { m.cursor, m.label = 0, "" }

// follow returns the items, and reports whether the chosen one is still among them.
func (m *Menu) follow() (items []Item, kept bool) {
	items, at := m.Items(), int(m.cursor)
	if m.label != "" && (at >= len(items) || items[at].Label != m.label) {
		at = slices.IndexFunc(items, func(item Item) bool { return item.Label == m.label })
	}
	m.cursor = Cursor(max(at, 0))
	m.label = items[m.cursor].Label
	return items, at >= 0
}

// Update moves the cursor, or returns the command of the item that was chosen.
func (m *Menu) Update(msg tea.Msg) tea.Cmd {
	if !Pressed(msg, Choose, Move) {
		return nil
	}
	items, kept := m.follow()
	if m.cursor.Move(msg, len(items)) {
		m.label = items[m.cursor].Label
	} else if kept {
		return items[m.cursor].Choose()
	}
	return nil
}

// Chosen returns the item under the cursor.
func (m *Menu) Chosen() Item {
	items, _ := m.follow()
	return items[m.cursor]
}

// View shows at most so many rows, with labels of a width.
func (m *Menu) View(width, rows int) string {
	var lines []string
	items, _ := m.follow()
	first, end := m.cursor.window(len(items), rows)
	for i := first; i < end; i++ {
		lines = append(lines, m.cursor.Button(i, markMore(canvas.Choice(canvas.Pad(items[i].Label, width), i == int(m.cursor)), i, first, end, len(items))))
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
