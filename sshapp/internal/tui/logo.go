package tui

import (
	"image"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

var logo = [...]struct {
	hover, shell string
	tone         canvas.Tone
}{
	{"██  ██ ▄████▄ ██  ██ ██████ █████▄ ", "▄█████ ██  ██ ██████ ██     ██    ", canvas.Accent},
	{"██  ██ ██  ██ ██  ██ ██     ██  ██ ", "██     ██  ██ ██     ██     ██    ", canvas.Accent},
	{"██████ ██  ██ ██  ██ █████  █████▀ ", "▀████▄ ██████ █████  ██     ██    ", canvas.Glow},
	{"██  ██ ██  ██ ▀█▄▄█▀ ██     ██ ▀█▄ ", "    ██ ██  ██ ██     ██     ██    ", canvas.Glow},
	{"██  ██ ▀████▀  ▀██▀  ██████ ██  ██ ", "█████▀ ██  ██ ██████ ██████ ██████", canvas.Deep},
}

// drawLogo heads an area with the logo and a caption, and returns what is left
// of it, as wide as the logo.
func drawLogo(c canvas.Canvas, area image.Rectangle, caption string) image.Rectangle {
	const width = 69
	left, y := area.Min.X+(area.Dx()-width)/2, area.Min.Y+1
	for _, row := range logo {
		c.Write(left, y, row.tone.Span(row.hover), canvas.Warm.Span(row.shell))
		y++
	}
	y++
	c.Rule(left, left+width, y)
	c.WriteCentered(area, y, canvas.Dim.Span(" "+caption+" "))
	return image.Rect(left, y+2, left+width, area.Max.Y)
}
