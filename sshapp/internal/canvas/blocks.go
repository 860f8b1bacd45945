package canvas

import (
	"strings"

	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// These lay out Lip Gloss strings. Lip Gloss's own joins and borders measure emoji and
// some scripts otherwise than the screen does, and a name would push a border aside.

// Fit cuts or pads a text to a size.
func Fit(text string, width, height int) string { return Lines(fitLines(text, width, height)...) }

func fitLines(text string, width, height int) []string {
	lines := make([]string, max(height, 0))
	for i := range lines {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		lines[i] = fitLine(line, width)
	}
	return lines
}

func fitLine(line string, cells int) string {
	var fitted strings.Builder
	for run, parameters := range runs(line) {
		run, _ = screen.Cut(run, cells)
		cells -= screen.Width(run)
		fitted.WriteString(run)
		if parameters != "" {
			fitted.WriteString("\x1b[" + parameters + "m")
		}
	}
	return fitted.String() + strings.Repeat(" ", max(cells, 0))
}

// Height counts a text's lines.
func Height(text string) int { return 1 + strings.Count(text, "\n") }

// Beside sets a text to the right of a column of a width.
func Beside(left string, width int, right string) string {
	lines := fitLines(left, width, max(Height(left), Height(right)))
	for i, line := range strings.Split(right, "\n") {
		lines[i] += line
	}
	return Lines(lines...)
}

// Indent moves a text to the right.
func Indent(cells int, text string) string { return Beside("", cells, text) }

// Border is the top or bottom of a box, with a label at either end, or none.
func Border(leftCorner, left, right, rightCorner string, width int) string {
	if left != "" {
		left = " " + left + " "
	}
	if right != "" {
		right = " " + right + " "
	}
	rule := strings.Repeat("─", max(0, width-4-Measure(left+right).X))
	return fitLine(Edge.Text(leftCorner+"─")+left+Edge.Text(rule)+right+Edge.Text("─"), width-1) + Edge.Text(rightCorner)
}

// Sides fits a text between the sides of a box of a width.
func Sides(text string, width, height int) string {
	side, lines := Edge.Text("│"), fitLines(text, width-2, height)
	for i, line := range lines {
		lines[i] = side + line + side
	}
	return Lines(lines...)
}

// Boxed fits a text into a box of a size, with a title if there is one.
func Boxed(title, text string, width, height int) string {
	if title != "" {
		title = Accent.Strong(title)
	}
	return Lines(Border("╭", title, "", "╮", width), Sides(text, width, height-2), Border("╰", "", "", "╯", width))
}
