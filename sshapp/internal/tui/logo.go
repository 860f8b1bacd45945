package tui

import (
	"image"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

var logo = [...]struct {
	hover, shell string
	cool, warm   canvas.Tone
}{
	{"██  ██ ▄████▄ ██  ██ ██████ █████▄ ", "▄█████ ██  ██ ██████ ██     ██    ", canvas.Accent, canvas.Warm},
	{"██  ██ ██  ██ ██  ██ ██     ██  ██ ", "██     ██  ██ ██     ██     ██    ", canvas.Accent, canvas.Warm},
	{"██████ ██  ██ ██  ██ █████  █████▀ ", "▀████▄ ██████ █████  ██     ██    ", canvas.Glow, canvas.Amber},
	{"██  ██ ██  ██ ▀█▄▄█▀ ██     ██ ▀█▄ ", "    ██ ██  ██ ██     ██     ██    ", canvas.Glow, canvas.Amber},
	{"██  ██ ▀████▀  ▀██▀  ██████ ██  ██ ", "█████▀ ██  ██ ██████ ██████ ██████", canvas.Deep, canvas.Ember},
}

// drawLogo heads an area with the logo and a caption, and returns what is left
// of it, as wide as the logo.
func drawLogo(c canvas.Canvas, area image.Rectangle, caption string) image.Rectangle {
	const width = 69
	left, y := area.Min.X+(area.Dx()-width)/2, area.Min.Y+1
	for _, row := range logo {
		c.Write(left, y, row.cool.Span(row.hover), row.warm.Span(row.shell))
		y++
	}
	y++
	c.Rule(left, left+width, y)
	c.WriteCentered(area, y, canvas.Dim.Span(" "+caption+" "))
	return image.Rect(left, y+2, left+width, area.Max.Y)
}

// drawDuel puts two hovertanks at the foot of an area, if there is room.
func drawDuel(c canvas.Canvas, area image.Rectangle) {
	if area.Dy() < 4 || c.ASCII() {
		return
	}
	left, right, y := area.Min.X+2, area.Max.X-2, area.Max.Y-3
	c.Write(left, y, canvas.Glow.Span("  ▄███▄▄▄▄▄"), canvas.Edge.Span("   ·  ·  ·"), canvas.Bright.Span("  ▄"))
	c.Write(left, y+1, canvas.Deep.Span("▀████████▀"))
	c.WriteRight(right, y, canvas.Bright.Span("▀  "), canvas.Edge.Span("·  ·   "), canvas.Amber.Span("▄▄▄▄▄███▄  "))
	c.WriteRight(right, y+1, canvas.Ember.Span("▀████████▀"))
}
