package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// A Table lists values in columns, with a cursor.
//
// The table of Bubbles renders its rows again in every Update, which a flood of keys
// makes costly, and cannot set figures to the right. This one renders only in View.
type Table[T any] struct {
	Columns canvas.Columns
	// Titles may be nil, for no heading.
	Titles []any
	Cells  func(T) []any
	// Marks, if set, picks rows that stand out.
	Marks func(T) bool

	Rows    []T
	Cursor  Cursor
	Blurred bool
}

// SetRows keeps the cursor on the row that has the same key. If that row is gone, none
// is chosen until the player moves, since its place may be another's now.
func (t *Table[T]) SetRows(rows []T, key func(T) string) {
	if chosen, ok := t.Chosen(); ok {
		t.Cursor = Cursor(slices.IndexFunc(rows, func(row T) bool { return key(row) == key(chosen) }))
	}
	t.Rows = rows
}

// Update moves the cursor.
func (t *Table[T]) Update(msg tea.Msg) { t.Cursor.Move(msg, len(t.Rows)) }

// Chosen returns the row under the cursor, if there is one.
func (t *Table[T]) Chosen() (row T, ok bool) {
	if t.Cursor < 0 || int(t.Cursor) >= len(t.Rows) {
		return row, false
	}
	return t.Rows[t.Cursor], true
}

// View shows the heading, and at most so many rows round the cursor.
func (t *Table[T]) View(rows int) string {
	var lines []string
	if t.Titles != nil {
		lines = append(lines, t.Columns.Head(t.Titles...))
	}
	first, end := t.Cursor.window(len(t.Rows), rows)
	for i := first; i < end; i++ {
		chosen := i == int(t.Cursor) && !t.Blurred
		line := canvas.Choice(t.Columns.Row(t.Cells(t.Rows[i])...), chosen)
		if !chosen && t.Marks != nil && t.Marks(t.Rows[i]) {
			line = canvas.Warm.Strong(line)
		}
		lines = append(lines, line)
	}
	return canvas.Lines(lines...)
}
