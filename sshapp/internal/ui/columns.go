package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A fitting is a table's columns in some width. One that is left out has none.
type fitting struct {
	widths canvas.Columns
	// loses says that some cell may be left out or cut.
	loses bool
}

func (f fitting) total() (cells int) {
	for _, width := range f.widths {
		if width != 0 {
			cells += max(width, -width) + 1
		}
	}
	return cells - 1
}

// fit narrows the columns to their cells, then leaves out the spare ones, and then cuts the widest.
func (t *Table[T]) fit(width int) fitting {
	f := fitting{widths: t.Columns}
	if f.total() <= width {
		return f
	}
	needed := make([]int, len(t.Columns))
	measure := func(cells []any) {
		for i, cell := range cells {
			needed[i] = max(needed[i], screen.Width(fmt.Sprint(cell)))
		}
	}
	measure(t.Titles)
	for _, row := range t.Rows {
		measure(t.Cells(row))
	}
	f.widths = slices.Clone(t.Columns)
	for i, cells := range t.Columns {
		f.widths[i] = max(-needed[i], min(cells, needed[i]))
	}
	for _, spare := range t.spare() {
		if f.total() > width {
			f.widths[spare], f.loses = 0, true
		}
	}
	widest := slices.Index(f.widths, slices.Max(f.widths))
	f.loses = f.loses || f.total() > width
	f.widths[widest] = max(1, f.widths[widest]+width-f.total())
	return f
}

func (t *Table[T]) spare() (columns []int) {
	if t.Spare != nil {
		return t.Spare
	}
	for i := len(t.Columns) - 1; i > 1; i-- {
		columns = append(columns, i)
	}
	return columns
}

func (f fitting) row(cells []any) string {
	var shown []string
	for i, cell := range cells {
		if f.widths[i] != 0 {
			shown = append(shown, canvas.Pad(fmt.Sprint(cell), f.widths[i]))
		}
	}
	return strings.Join(shown, " ")
}

// details has what a row loses, each under its title.
func (f fitting) details(titles, cells []any) string {
	var details []string
	for i, cell := range cells {
		text, width := fmt.Sprint(cell), max(f.widths[i], -f.widths[i])
		if screen.Width(text) <= width {
			continue
		}
		text = canvas.Accent.Text(text)
		if width == 0 && titles != nil && titles[i] != "" {
			text = canvas.Dim.Text(fmt.Sprint(titles[i], " ")) + text
		}
		details = append(details, text)
	}
	return strings.Join(details, "  ")
}
