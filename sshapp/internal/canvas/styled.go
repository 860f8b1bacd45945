package canvas

import (
	"image"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// Styled draws a Lip Gloss string. What does not fit the area is left out.
func (c Canvas) Styled(area image.Rectangle, text string) {
	var marked copyables
	style, y := c.style(Plain), area.Min.Y
	for line := range strings.SplitSeq(text, "\n") {
		if y >= area.Max.Y {
			break
		}
		place := screen.Line{X: area.Min.X, Y: y, Right: area.Max.X}
		tappable := ""
		for run, parameters := range runs(line) {
			left := place.X
			c.Append(&place, run, style)
			c.tap.mark(image.Rect(left, y, place.X, y+1).Intersect(area), tappable)
			if bytes, isMark := strings.CutPrefix(parameters, "="); isMark {
				marked.mark(bytes, image.Pt(place.X, y))
			} else if keys, isMark := strings.CutPrefix(parameters, ">"); isMark {
				tappable = keys
			} else {
				style = c.restyle(style, parameters)
			}
		}
		y++
	}
	for _, piece := range marked.whole {
		c.drawCopyable(piece)
	}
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
func (c Canvas) Dialog(over, limit image.Rectangle, title, body string) (box image.Rectangle) {
	size, margin := Measure(body), 3
	if size.X > limit.Dx()-5 {
		margin = 2
	}
	size = image.Pt(min(max(size.X+2*margin, screen.Width(title)+6), limit.Dx()), min(size.Y+2, limit.Dy()))
	box = Centered(size, over)
	box = box.Sub(image.Pt(max(0, box.Max.X-limit.Max.X), max(0, box.Max.Y-limit.Max.Y)))
	panel := c.Clear(box, Panel)
	panel.Box(box, screen.Shorten(title, box.Dx()-6))
	panel.Styled(image.Rect(box.Min.X+margin, box.Min.Y+1, box.Max.X-1, box.Max.Y-1), body)
	return box
}

// AskForSize says that the window is too small, in as few cells as it can.
func (c Canvas) AskForSize() {
	size := strconv.Itoa(SmallestWindow.X) + "x" + strconv.Itoa(SmallestWindow.Y)
	lines := []Span{Plain.Span("Window too small."), Warm.Bold("Please enlarge it to " + size + ".")}
	if c.Bounds.Dx() < Width(lines[1]) || c.Bounds.Dy() < len(lines) {
		lines = []Span{Warm.Bold("Need " + size)}
	}
	for i, line := range lines {
		c.WriteCentered(c.Bounds, (c.Bounds.Dy()-len(lines))/2+i, line)
	}
}
