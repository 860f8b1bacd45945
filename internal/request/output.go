package request

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// An answer is what a command prints: the same facts for a person and for a script.
type answer struct {
	text string
	// data is for --json. Without it, the text is what was asked for already.
	data any
}

// done is the answer that says in one line what was done.
func done(line string) answer { return answer{line + "\n", map[string]string{"done": line}} }

// columns lines cells up by their width on a screen, which text/tabwriter gets
// wrong for names in wide scripts.
type columns [][]string

func heading(names ...string) columns { return columns{names} }

func (c *columns) add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = fmt.Sprint(cell)
	}
	*c = append(*c, row)
}

// trimmed leaves out the last column if no row has anything in it.
func (c columns) trimmed() columns {
	last := len(c[0]) - 1
	if !slices.ContainsFunc(c[1:], func(row []string) bool { return row[last] != "" }) {
		for i := range c {
			c[i] = c[i][:last]
		}
	}
	return c
}

// or returns the table, or a sentence if it has only its heading.
func (c columns) or(empty string) string {
	if len(c) == 1 {
		return empty + "\n"
	}
	// A cell that is wider pushes only its own row along.
	const widest = 100
	widths := make([]int, len(c[0]))
	for _, row := range c {
		for i, cell := range row {
			widths[i] = max(widths[i], min(ansi.StringWidth(cell), widest))
		}
	}
	var table strings.Builder
	for _, row := range c {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", max(0, widths[i]-ansi.StringWidth(cell))+2))
		}
		table.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return table.String()
}
