package chatlog

import (
	"image"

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
		line.draw(c, image.Pt(area.Min.X, bottom), rows)
	}
}

func (l *line) draw(c canvas.Canvas, at image.Point, rows []string) {
	x := c.Write(at.X, at.Y, l.channel, l.speaker)
	for i, row := range rows {
		for row != "" {
			var before, name string
			before, name, row = cutName(row, l.mention)
			x = c.Write(x, at.Y+i, l.text.Tone.Span(before), canvas.Span{Text: name, Tone: canvas.Warm, Bold: true, Reverse: true})
		}
		x = at.X + indent
	}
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
