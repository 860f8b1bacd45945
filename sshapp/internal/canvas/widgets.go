package canvas

import (
	"fmt"
	"strings"
	"time"

	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// Pad fits text to a number of cells, on the left of them, or on the right if
// the number is negative.
func Pad(text string, cells int) string {
	width := max(cells, -cells)
	text = screen.Shorten(text, width)
	gap := strings.Repeat(" ", max(0, width-screen.Width(text)))
	if cells < 0 {
		return gap + text
	}
	return text + gap
}

// Columns are the widths of a table, as [Pad] takes them.
type Columns []int

// Row sets values under the columns, with a space between them.
func (columns Columns) Row(values ...any) string {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = Pad(fmt.Sprint(value), columns[i])
	}
	return strings.Join(cells, " ")
}

// Head is Row for a table's headings, indented like a [Choice].
func (columns Columns) Head(values ...any) string { return Dim.Text("  " + columns.Row(values...)) }

// Choice is one line of a list. The chosen one has a marker as well as a colour.
func Choice(text string, chosen bool) string {
	if chosen {
		return Bright.On(Chosen).Bold(true).Render("► " + text + " ")
	}
	return "  " + text + " "
}

// Hints writes pairs of a key and what it does. A tap on one presses its key.
func Hints(pairs ...string) string {
	var hints []string
	for i := 0; i < len(pairs); i += 2 {
		hints = append(hints, hint(pairs[i], pairs[i+1]))
	}
	return strings.Join(hints, "  ")
}

// Lines stacks lines.
func Lines(lines ...string) string { return strings.Join(lines, "\n") }

// Entry shows text that is being typed, scrolled to keep the cursor in view.
func Entry(before, after string, cells int) string {
	if excess := screen.Width(before) + 2 - cells; excess > 0 {
		_, before = screen.Cut(before, excess+1)
	}
	under, after := screen.Cut(after+" ", 1)
	if under == "" {
		under, after = screen.Cut(after, 2)
	}
	after, _ = screen.Cut(after, cells-screen.Width(before+under))
	return Bright.Text(before) + Accent.Style().Reverse(true).Render(under) + Bright.Text(after)
}

// Clock writes a time as minutes and seconds, rounded up.
func Clock(left time.Duration) string {
	seconds := int((left + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
