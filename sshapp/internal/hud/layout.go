package hud

import (
	"image"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

const (
	minSidebar, maxSidebar = 20, 32
	usualChat, maxChat     = 2, 6
	// A small board gets a stage with room for the border's text and the scores.
	minStageWidth, minStageHeight = 40, 20
)

// A layout is where the parts are.
type layout struct {
	place   screen.Placement
	board   image.Rectangle
	box     image.Rectangle // the border and what it encloses
	sidebar image.Rectangle
	chat    image.Rectangle
}

// boxSize returns the size of the border round a board of so many pixels.
func boxSize(pixels image.Point, scale int) image.Point {
	cells := screen.Placement{Scale: scale}.Cells(pixels.X, pixels.Y)
	return image.Pt(max(cells.X, minStageWidth)+2, max(cells.Y, minStageHeight)+2)
}

// neededSize returns the window that shows everything at a scale.
func neededSize(pixels image.Point, scale int) image.Point {
	return boxSize(pixels, scale).Add(image.Pt(minSidebar, usualChat))
}

// arrange reports false if the window is too small. It makes do with one line
// of chat, since tmux takes a row of an 80 by 24 window for itself.
func arrange(window image.Rectangle, pixels image.Point, chatOnTop bool) (layout, bool) {
	fits := func(scale int) bool {
		needed := neededSize(pixels, scale)
		return needed.X <= window.Dx() && needed.Y-1 <= window.Dy()
	}
	if !fits(1) {
		return layout{}, false
	}
	scale := 1
	for scale < window.Dy() && fits(scale+1) {
		scale++
	}
	box := boxSize(pixels, scale)
	rest := image.Pt(min(window.Dx()-box.X, maxSidebar), min(window.Dy()-box.Y, maxChat))
	all := canvas.Centered(box.Add(rest), window)

	l := layout{box: image.Rectangle{Max: box}.Add(all.Min), chat: all}
	if chatOnTop {
		l.box = l.box.Add(image.Pt(0, rest.Y))
		l.chat.Max.Y = l.box.Min.Y
	} else {
		l.chat.Min.Y = l.box.Max.Y
	}
	l.sidebar = image.Rect(l.box.Max.X, l.box.Min.Y, all.Max.X, l.box.Max.Y)
	l.place.Scale = scale
	l.board = canvas.Centered(l.place.Cells(pixels.X, pixels.Y), l.stage())
	l.place.Origin = l.board.Min
	return l, true
}

func (l *layout) stage() image.Rectangle { return l.box.Inset(1) }

func (l *layout) topEdge() image.Rectangle {
	return image.Rect(l.box.Min.X, l.box.Min.Y, l.box.Max.X, l.box.Min.Y+1)
}

func (l *layout) bottomEdge() image.Rectangle {
	return image.Rect(l.box.Min.X, l.box.Max.Y-1, l.box.Max.X, l.box.Max.Y)
}
