package chatlog

import (
	"image"
	"strings"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

const indent = 2

// Draw fills an area from the bottom up, with the newest line last.
func (l *Log) Draw(c canvas.Canvas, area image.Rectangle, window Window) {
	bottom := area.Max.Y
	for back := window.skip; back < window.shown && bottom > area.Min.Y; back++ {
		line := l.lines[len(l.lines)-1-back]
		if back >= window.bright {
			line.speaker.Bold, line.text.Tone = false, canvas.Dim
		}
		rows := l.wrap(line, area.Dx(), bottom-area.Min.Y)
		bottom -= len(rows)
		x := c.Write(area.Min.X, bottom, line.channel, line.speaker)
		for i, row := range rows {
			c.Write(x, bottom+i, line.text.Tone.Span(row))
			x = area.Min.X + indent
		}
	}
}

// View is Draw as a Lip Gloss string of a size, with no line faded.
func (l *Log) View(size image.Point, window Window) string {
	lines := make([]string, max(size.Y, 0))
	for back, bottom := window.skip, size.Y; back < window.shown && bottom > 0; back++ {
		line := l.lines[len(l.lines)-1-back]
		rows := l.wrap(line, size.X, bottom)
		bottom -= len(rows)
		lead := canvas.Render(line.channel, line.speaker)
		for i, row := range rows {
			lines[bottom+i] = lead + canvas.Render(line.text.Tone.Span(row))
			lead = strings.Repeat(" ", indent)
		}
	}
	return canvas.Lines(lines...)
}

// Height returns how many of an area's rows Draw would fill.
func (l *Log) Height(area image.Rectangle, window Window) (rows int) {
	for back := window.skip; back < window.shown && rows < area.Dy(); back++ {
		rows += len(l.wrap(l.lines[len(l.lines)-1-back], area.Dx(), area.Dy()-rows))
	}
	return rows
}

// wrap breaks the text into at most so many rows, of which the first follows
// the speaker's name.
func (l *Log) wrap(line line, width, most int) (rows []string) {
	cells := width - l.Look.Width(line.channel.Text) - l.Look.Width(line.speaker.Text)
	for rest := line.text.Text; len(rows) == 0 || rest != ""; cells = width - indent {
		cells = l.Look.Fitting(rest, cells)
		if len(rows) == most-1 {
			return append(rows, screen.Shorten(rest, cells))
		}
		var row string
		row, rest = screen.CutLine(rest, cells)
		rows = append(rows, row)
	}
	return rows
}
