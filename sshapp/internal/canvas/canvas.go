package canvas

import (
	"image"
	"strings"
	"unicode"

	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A Canvas draws in tones, on one background.
type Canvas struct {
	*screen.Grid
	Depth      screen.Depth
	Background Tone

	tap *Tap // nil unless the drawing is only to find what a tap has hit
}

// Paint has draw fill in an area of a display, which starts as night. Every cell
// gets a background, so a light terminal looks like a dark one.
func Paint(display *screen.Display, area image.Rectangle, draw func(Canvas)) {
	depth := display.Look().Depth
	display.Paint(area, screen.Blank(Night.Ink(depth)), func(grid *screen.Grid) {
		draw(Canvas{Grid: grid, Depth: depth, Background: Night})
	})
}

// Strips is Paint for rows that displays of a look can share.
func Strips(size image.Point, look screen.Look, draw func(Canvas)) []screen.Strip {
	return screen.NewStrips(size, look, screen.Blank(Night.Ink(look.Depth)), func(grid *screen.Grid) {
		draw(Canvas{Grid: grid, Depth: look.Depth, Background: Night})
	})
}

// A Span is a piece of a line.
type Span struct {
	Text string
	Tone Tone
	Bold bool
	// Reverse stands out also where there are no colours. [Render] leaves it out.
	Reverse bool
}

// Span returns text in the tone, for drawing with no Lip Gloss in between.
func (t Tone) Span(text string) Span { return Span{Text: text, Tone: t} }

// Bold is Span in bold.
func (t Tone) Bold(text string) Span { return Span{Text: text, Tone: t, Bold: true} }

// Render returns spans as a Lip Gloss string of one line. No text can act as a style.
func Render(spans ...Span) (line string) {
	for _, span := range spans {
		text := strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return -1
			}
			return r
		}, span.Text)
		line += span.Tone.render(text, span.Bold)
	}
	return line
}

// Width returns the cells that spans take.
func Width(spans ...Span) int {
	total := 0
	for _, span := range spans {
		total += screen.Width(span.Text)
	}
	return total
}

func (c Canvas) style(tone Tone) screen.Style {
	return screen.Style{FG: tone.Ink(c.Depth), BG: c.Background.Ink(c.Depth)}
}

// Write draws spans from a column on, and returns the column after them.
func (c Canvas) Write(x, y int, spans ...Span) int {
	for _, span := range spans {
		style := c.style(span.Tone)
		if span.Bold {
			style.FG |= screen.Bold
		}
		if span.Reverse {
			style.FG |= screen.Reverse
		}
		x = c.Text(x, y, span.Text, style)
	}
	return x
}

// WriteRight draws spans that end before a column, and returns where they start.
func (c Canvas) WriteRight(right, y int, spans ...Span) int {
	x := right - Width(spans...)
	c.Write(x, y, spans...)
	return x
}

// WriteCentered draws spans in the middle of an area's width.
func (c Canvas) WriteCentered(area image.Rectangle, y int, spans ...Span) {
	c.Write(area.Min.X+max(0, area.Dx()-Width(spans...))/2, y, spans...)
}

// Clear fills an area with a background, and returns a canvas that writes on it.
func (c Canvas) Clear(area image.Rectangle, background Tone) Canvas {
	c.Background = background
	c.tap.cover(area)
	c.Fill(area, screen.Blank(background.Ink(c.Depth)))
	return c
}

// Rule draws a level line from column left up to right.
func (c Canvas) Rule(left, right, y int) {
	c.Fill(image.Rect(left, y, max(left, right), y+1), screen.Cell{Rune: '─', Style: c.style(Edge)})
}

// Box draws a border on an area's outer cells, with a title if there is one.
func (c Canvas) Box(area image.Rectangle, title string) {
	left, top, right, bottom := area.Min.X, area.Min.Y, area.Max.X-1, area.Max.Y-1
	side := screen.Cell{Rune: '│', Style: c.style(Edge)}
	c.Fill(image.Rect(left, top, left+1, bottom), side)
	c.Fill(image.Rect(right, top, right+1, bottom), side)
	c.Rule(left, right, top)
	c.Rule(left, right, bottom)
	c.Write(left, top, Edge.Span("╭"))
	c.Write(right, top, Edge.Span("╮"))
	c.Write(left, bottom, Edge.Span("╰"))
	c.Write(right, bottom, Edge.Span("╯"))
	if title != "" {
		c.Write(left+2, top, Plain.Span(" "), Accent.Bold(title), Plain.Span(" "))
	}
}

// Centered returns a rectangle of a size in the middle of an area.
func Centered(size image.Point, area image.Rectangle) image.Rectangle {
	spare := area.Size().Sub(size)
	return image.Rectangle{Max: size}.Add(area.Min).Add(image.Pt(max(0, spare.X/2), max(0, spare.Y/2)))
}
