package screen

import (
	"strings"

	"github.com/clipperhouse/displaywidth"
)

// Text draws one line, and returns the column after it. Control characters are
// left out, so no text can reach the terminal as a command.
func (g *Grid) Text(x, y int, text string, style Style) int {
	line := Line{X: x, Y: y, Right: 1 << 30}
	g.Append(&line, text, style)
	return line.X
}

// A Line is the place that a row of text has got to.
type Line struct {
	// Right is the column before which the text is cut off.
	X, Y, Right int
	// late counts the cells that characters took beyond their [Width], in a wide
	// look. Later gaps and rules give them back, so that columns and borders stay.
	late int
}

// Append is Text for a line that is drawn in pieces.
func (g *Grid) Append(line *Line, text string, style Style) {
	for text != "" {
		var glyph Cell
		var width int
		glyph, width, text = nextGlyph(text)
		if g.look.Wide && width == 1 {
			if line.late > 0 && (glyph.Rune == ' ' || glyph.Rune == '─') && strings.HasPrefix(text, string(glyph.Rune)) {
				line.late--
				continue
			}
			if widens(glyph.Rune) {
				width, line.late = 2, line.late+1
			}
		}
		if width > 0 && line.X+width <= line.Right {
			glyph.Style = style
			g.put(line.X, line.Y, width, glyph)
		}
		line.X += width
	}
}

// widens reports whether a wide look gives two cells to a character of one.
func widens(r rune) bool {
	return r >= 0x80 && asciiFor(r) == '?' && displaywidth.Options{EastAsianWidth: true}.Rune(r) == 2
}

// Width returns the cells that text takes in the look.
func (l Look) Width(text string) (total int) {
	for text != "" {
		glyph, width, rest := nextGlyph(text)
		if l.Wide && width == 1 && widens(glyph.Rune) {
			width++
		}
		total, text = total+width, rest
	}
	return total
}

// Fitting returns the cells to give [Cut] and its like, so that the head of a text
// takes no more than so many in the look.
func (l Look) Fitting(text string, cells int) int {
	fitting := cells
	for l.Wide && fitting > 2 {
		head, _ := Cut(text, fitting)
		excess := l.Width(head) - cells
		if excess <= 0 {
			break
		}
		fitting = min(fitting, Width(head)) - (excess+1)/2
	}
	return fitting
}
