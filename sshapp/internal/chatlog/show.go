package chatlog

import (
	"image"
	"sync"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A setting is all that decides how a line looks.
type setting struct {
	channel, speaker, text canvas.Span
	mention                string
	look                   screen.Look
	space                  image.Point
}

// drawn has the latest lines as they were drawn, since a whole lobby shows the same ones.
var drawn struct {
	sync.Mutex
	strips map[setting][]screen.Strip
}

const maxDrawn = 512

// Show is Draw for an area of a display that has no board in it. A line is drawn
// once for all the terminals of one look.
func (l *Log) Show(display *screen.Display, area image.Rectangle, window Window) {
	bottom := area.Max.Y
	for back := window.skip; bottom > area.Min.Y; back++ {
		var shown line // blank, above the oldest
		if back < window.shown {
			shown = l.lines[len(l.lines)-1-back]
		}
		strips := l.strips(shown, display.Look(), area.Size())
		if left := bottom - area.Min.Y; len(strips) > left {
			strips = l.strips(shown, display.Look(), image.Pt(area.Dx(), left))
		}
		bottom -= len(strips)
		for i := range strips {
			display.ShowStrip(image.Pt(area.Min.X, bottom+i), &strips[i])
		}
	}
}

func (l *Log) strips(shown line, look screen.Look, space image.Point) []screen.Strip {
	key := setting{shown.channel, shown.speaker, shown.text, shown.mention, look, space}
	drawn.Lock()
	defer drawn.Unlock()
	strips := drawn.strips[key]
	if strips == nil {
		rows := l.wrap(shown, space.X, space.Y)
		strips = canvas.Strips(image.Pt(space.X, len(rows)), look, func(c canvas.Canvas) { shown.draw(c, image.Point{}, rows) })
		if drawn.strips == nil || len(drawn.strips) == maxDrawn {
			drawn.strips = map[setting][]screen.Strip{}
		}
		drawn.strips[key] = strips
	}
	return strips
}
