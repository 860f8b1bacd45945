package ui

import (
	"slices"
	"strings"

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
	// Spare lists the columns that a narrow table may leave out, the least needed first. With
	// nil they go from the last, down to two. What the chosen row loses is written under the table.
	Spare []int
	// Buttons has the first tap on a row choose it. Otherwise that only moves the cursor.
	Buttons bool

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

// View shows the heading, and under it at most so many rows round the cursor.
func (t *Table[T]) View(width, rows int) string {
	const margins, leastRows = 3, 3
	var lines, details []string
	columns := t.fit(width - margins)
	if t.Titles != nil {
		lines = append(lines, canvas.Dim.Text("  "+columns.row(t.Titles)))
	}
	if row, ok := t.Chosen(); ok && columns.loses && !t.Blurred && rows > leastRows {
		kept := min(rows-leastRows, max(3, rows-len(t.Rows)))
		details = strings.Split(canvas.Fold("  "+columns.details(t.Titles, t.Cells(row)), width), "\n")
		details, rows = details[:min(len(details), kept)], rows-kept
	}
	first, end := t.Cursor.window(len(t.Rows), rows)
	for i := first; i < end; i++ {
		chosen := i == int(t.Cursor) && !t.Blurred
		line := canvas.Choice(columns.row(t.Cells(t.Rows[i])), chosen)
		if !chosen && t.Marks != nil && t.Marks(t.Rows[i]) {
			line = canvas.Warm.Strong(line)
		}
		lines = append(lines, t.tappable(i, markMore(line, i, first, end, len(t.Rows))))
	}
	return canvas.Lines(append(lines, details...)...)
}

func (t *Table[T]) tappable(row int, line string) string {
	switch {
	case t.Blurred:
		return line
	case t.Buttons || row == int(t.Cursor):
		return t.Cursor.Button(row, line)
	}
	return canvas.Tappable(line, t.Cursor.stepsTo(row))
}
