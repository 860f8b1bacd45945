package ui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// A Row of a form is typed in if it has a Field, shows a Value if it has one, and
// is otherwise a button.
type Row struct {
	Label string
	Field *Field
	// Value and Note are asked at each use. A note stands to the right of the row.
	Value, Note func() string
	// Change takes Left and Right, as -1 and 1.
	Change func(step int) tea.Cmd
	// Submit takes Enter. Where neither row nor form has one, Enter acts as Right.
	Submit func() tea.Cmd
	// Apart leaves a line free above the row.
	Apart bool
}

// A Form is rows of options, fields and buttons.
type Form struct {
	Rows   []Row
	Cursor Cursor
	// Submit takes Enter for the rows that have none.
	Submit func() tea.Cmd
}

// leaveField leaves out the letters of Move, which a field takes as text.
var leaveField = Bind("", "", "up", "down", "tab", "shift+tab")

// Update moves between rows, or acts on the one under the cursor.
func (f *Form) Update(msg tea.Msg) tea.Cmd {
	switch row, enter := f.Rows[f.Cursor], Pressed(msg, Enter); {
	case enter && row.Submit != nil:
		return row.Submit()
	case enter && f.Submit != nil:
		return f.Submit()
	case row.Field != nil && !Pressed(msg, leaveField):
		row.Field.Update(msg)
	case row.Change != nil && (enter || Pressed(msg, Change)):
		return row.Change(If(enter, 1, Step(msg, Left, Right)))
	default:
		f.Cursor.Move(msg, len(f.Rows))
	}
	return nil
}

// View shows every row.
func (f *Form) View() string { return f.ViewIn(2 * len(f.Rows)) }

// ViewIn shows the rows around the cursor, in a space for so many lines.
func (f *Form) ViewIn(space int) string {
	var lines []string
	var cursor Cursor
	for i, row := range f.Rows {
		if row.Apart {
			lines = append(lines, "")
		}
		if i == int(f.Cursor) {
			cursor = Cursor(len(lines))
		}
		line := row.view(i == int(f.Cursor))
		if row.Note != nil {
			line += " " + canvas.Dim.Text(row.Note())
		}
		lines = append(lines, line)
	}
	first, end := cursor.window(len(lines), max(1, space))
	return canvas.Lines(lines[first:end]...)
}

func (r Row) view(chosen bool) string {
	const labelWidth, valueWidth, fieldWidth = 12, 17, 36
	label := canvas.Pad(r.Label, labelWidth)
	switch {
	case r.Field != nil && chosen:
		return canvas.Choice(label, true) + " " + r.Field.View(fieldWidth)
	case r.Field != nil:
		return canvas.Choice(label+"  "+r.Field.Value(), false)
	case r.Value != nil:
		return canvas.Choice(label+canvas.Pad(If(chosen, "‹ "+r.Value()+" ›", "  "+r.Value()), valueWidth), chosen)
	default:
		return canvas.Choice(canvas.Pad(r.Label, labelWidth+valueWidth), chosen)
	}
}
