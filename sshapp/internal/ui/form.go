package ui

import (
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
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

// Typing reports whether the cursor is on a field.
func (f *Form) Typing() bool { return f.Rows[f.Cursor].Field != nil }

// Fill is [Form.Update], except that on a phone Enter leaves a field: no letter can.
func (w *Window) Fill(f *Form, msg tea.Msg) tea.Cmd {
	if w.Phone && f.Typing() && Pressed(msg, Enter) {
		f.Cursor = Cursor(Cycle(int(f.Cursor), 1, len(f.Rows)))
		return nil
	}
	return f.Update(msg)
}

// FormKeys returns the help for a form that [Window.Fill] updates, and that Enter submits for a purpose.
func (w *Window) FormKeys(f *Form, purpose string) []key.Binding {
	return []key.Binding{Move, Change, For(If(w.Phone && f.Typing(), "next row", purpose), Enter), Back}
}

// View shows the rows around the cursor, in a space for so many lines. A note that is too
// wide shows only for the chosen row, under it.
func (f *Form) View(width, space int) string {
	var lines []string
	var owners []int // the row of each line
	var cursor Cursor
	for i, row := range f.Rows {
		chosen := i == int(f.Cursor)
		if row.Apart {
			lines, owners = append(lines, ""), append(owners, -1)
		}
		if chosen {
			cursor = Cursor(len(lines))
		}
		line, note := row.view(chosen, width), ""
		if row.Note != nil {
			note = row.Note()
		}
		if canvas.Measure(line).X+1+screen.Width(note) <= width {
			line, note = line+" "+canvas.Dim.Text(note), ""
		}
		lines, owners = append(lines, line), append(owners, If(chosen && row.Value != nil, -1, i))
		if chosen && note != "" {
			for part := range strings.SplitSeq(canvas.Fold("  "+canvas.Dim.Text(note), width), "\n") {
				lines, owners = append(lines, part), append(owners, -1)
			}
		}
	}
	first, end := cursor.window(len(lines), space)
	for i := first; i < end; i++ {
		lines[i] = f.tappable(owners[i], markMore(lines[i], i, first, end, len(lines)))
	}
	return canvas.Lines(lines[first:end]...)
}

// tappable has a tap press a button, and move the cursor to any other row.
func (f *Form) tappable(row int, line string) string {
	switch {
	case row < 0:
		return line
	case f.Rows[row].Field == nil && f.Rows[row].Value == nil:
		return f.Cursor.Button(row, line)
	}
	return canvas.Tappable(line, f.Cursor.stepsTo(row))
}

func (r Row) view(chosen bool, width int) string {
	const labelWidth, valueWidth, fieldWidth = 12, 17, 36
	label, room := canvas.Pad(r.Label, labelWidth), width-labelWidth-5
	switch {
	case r.Field != nil && chosen:
		return canvas.Choice(label, true) + " " + r.Field.View(min(fieldWidth, room))
	case r.Field != nil:
		return canvas.Choice(label+"  "+screen.Shorten(r.Field.Value(), room), false)
	case r.Value != nil && chosen:
		style, rest := canvas.Bright.On(canvas.Chosen).Bold(true), canvas.Pad(r.Value()+" ›", valueWidth-2)
		return canvas.Tappable(style.Render("► "+label+"‹ "), canvas.Press{Key: canvas.KeyLeft, Times: 1}) +
			canvas.Tappable(style.Render(rest+" "), canvas.Press{Key: canvas.KeyRight, Times: 1})
	case r.Value != nil:
		return canvas.Choice(label+canvas.Pad("  "+r.Value(), valueWidth), false)
	default:
		return canvas.Choice(canvas.Pad(r.Label, labelWidth+valueWidth), chosen)
	}
}
