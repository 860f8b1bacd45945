package canvas

import (
	"image"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// Styled draws a Lip Gloss string whose colours are tones. What does not fit
// the area is left out.
func (c Canvas) Styled(area image.Rectangle, text string) {
	style, y := c.style(Plain), area.Min.Y
	for line := range strings.SplitSeq(text, "\n") {
		if y >= area.Max.Y {
			return
		}
		for x := area.Min.X; line != ""; {
			var run, parameters string
			run, line, _ = strings.Cut(line, "\x1b[")
			run, _ = screen.Cut(run, area.Max.X-x)
			x = c.Text(x, y, run, style)
			if line != "" {
				parameters, line, _ = strings.Cut(line, "m")
				style = c.restyle(style, strings.Split(parameters, ";"))
			}
		}
		y++
	}
}

// restyle follows the few SGR parameters that styles made of tones produce.
func (c Canvas) restyle(style screen.Style, parameters []string) screen.Style {
	for ; len(parameters) > 0; parameters = parameters[1:] {
		switch code := parameters[0]; {
		case code == "" || code == "0":
			style = c.style(Plain)
		case code == "1":
			style.FG |= screen.Bold
		case code == "7":
			style.FG |= screen.Reverse
		case (code == "38" || code == "48") && len(parameters) >= 3:
			index, _ := strconv.Atoi(parameters[2])
			ink := (Tone(index-firstIndex) % toneCount).Ink(c.Depth)
			if parameters = parameters[2:]; code == "48" {
				style.BG = ink
			} else {
				style.FG = style.FG&(screen.Bold|screen.Reverse) | ink
			}
		}
	}
	return style
}

// Measure returns the cells that a Lip Gloss string takes.
func Measure(text string) (size image.Point) {
	for line := range strings.SplitSeq(ansi.Strip(text), "\n") {
		size = image.Pt(max(size.X, screen.Width(line)), size.Y+1)
	}
	return size
}

// Dialog draws a Lip Gloss string in a box of its own size, as near the middle
// of over as it can be while it stays within limit.
func (c Canvas) Dialog(over, limit image.Rectangle, title, body string) {
	size := Measure(body).Add(image.Pt(6, 2))
	size = image.Pt(min(max(size.X, screen.Width(title)+6), limit.Dx()), min(size.Y, limit.Dy()))
	box := Centered(size, over)
	box = box.Sub(image.Pt(max(0, box.Max.X-limit.Max.X), max(0, box.Max.Y-limit.Max.Y)))
	panel := c.Clear(box, Panel)
	panel.Box(box, title)
	panel.Styled(image.Rect(box.Min.X+3, box.Min.Y+1, box.Max.X-1, box.Max.Y-1), body)
}

// AskForSize says that the window is too small, in as few cells as it can.
func (c Canvas) AskForSize(needed image.Point) {
	size := strconv.Itoa(needed.X) + "x" + strconv.Itoa(needed.Y)
	lines := []Span{Plain.Span("Window too small."), Warm.Bold("Please enlarge it to " + size + ".")}
	if c.Bounds.Dx() < Width(lines[1]) || c.Bounds.Dy() < len(lines) {
		lines = []Span{Warm.Bold("Need " + size)}
	}
	for i, line := range lines {
		c.WriteCentered(c.Bounds, (c.Bounds.Dy()-len(lines))/2+i, line)
	}
}
