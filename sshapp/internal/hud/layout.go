package hud

import (
	"image"

	"github.com/hovershell/hovershell/sim"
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
	zoom  zoom
	place screen.Placement
	// board is all of it, and shown the cells that show it. In a small window the board
	// sticks out of those, and moves with the camera.
	board, shown image.Rectangle
	box          image.Rectangle // the border and what it encloses
	sidebar      image.Rectangle
	chat         image.Rectangle
	// compact is the layout of a window that has no room for the usual one.
	compact bool
}

// A zoom is how large a scene is drawn.
type zoom struct {
	// halves is twice the columns that one of its pixels takes.
	halves int
	// detailed means that the game paints it at that size. Otherwise it is magnified.
	detailed bool
}

const plainHalves, mostDetail = 2, 8

func (z zoom) cells(pixels image.Point) image.Point {
	return image.Pt(pixels.X*z.halves/2, (pixels.Y*z.halves/2+1)/2)
}

// cellOf takes a place in the units of a [sim.Entity], and counts from the board's corner.
func (z zoom) cellOf(at image.Point) image.Point {
	at = at.Mul(z.halves).Div(2 * sim.Pixel)
	return image.Pt(at.X, at.Y/2)
}

// scale is the columns that a pixel of the board that is shown takes.
func (z zoom) scale() int {
	if z.detailed {
		return 1
	}
	return z.halves / 2
}

// boxSize returns the size of the border round a board of so many pixels.
func boxSize(pixels image.Point, halves int) image.Point {
	cells := zoom{halves: halves}.cells(pixels)
	return image.Pt(max(cells.X, minStageWidth)+2, max(cells.Y, minStageHeight)+2)
}

// WindowFor returns the size of the usual terminal, or a larger one if a board needs it.
func WindowFor(board *sim.Board) image.Point {
	needed := boxSize(image.Pt(board.Width, board.Height), plainHalves).Add(image.Pt(minSidebar, usualChat))
	return image.Pt(max(needed.X, 80), max(needed.Y, 24))
}

// arrange keeps some rows free under the board, if it can. It makes do with one line
// of chat, since tmux takes a row of an 80 by 24 window for itself.
func arrange(window image.Rectangle, pixels image.Point, largestZoom int, detail, chatOnTop, asks bool) layout {
	spare := 0 // rows under the board
	boxAt := func(halves int) image.Point {
		box := boxSize(pixels, halves)
		return image.Pt(box.X, max(box.Y, zoom{halves: halves}.cells(pixels).Y+spare+2))
	}
	fits := func(halves int) bool {
		box := boxAt(halves)
		return box.X+minSidebar <= window.Dx() && box.Y+usualChat-1 <= window.Dy()
	}
	if asks {
		for spare = questionRows; spare > 0 && !fits(plainHalves); {
			spare--
		}
	}
	if !fits(plainHalves) {
		return arrangeCompact(window, pixels, chatOnTop, asks)
	}
	halves, step, most := plainHalves, 2, 2*window.Dy()
	if detail {
		step, most = 1, mostDetail
	}
	for halves+step <= min(most, largestZoom) && fits(halves+step) {
		halves += step
	}
	box := boxAt(halves)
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
	l.zoom = zoom{halves, detail && halves > plainHalves}
	l.placeBoard(pixels, spare)
	return l
}

// arrangeCompact gives the board all that it can use of the window. The scores go beside it
// if all its width is in view, and otherwise in a strip under it.
func arrangeCompact(window image.Rectangle, pixels image.Point, chatOnTop, asks bool) layout {
	const maxStrip = 4
	box, spare, strip := boxSize(pixels, plainHalves), 0, 0
	if asks {
		spare = questionRows
	}
	beside := min(window.Dx()-box.X, maxSidebar)
	if beside < minSidebar {
		box.X, beside, strip = window.Dx(), 0, 1
	}
	box.Y = min(box.Y+spare, window.Dy()-strip-1)
	rest := window.Dy() - box.Y
	strip *= max(1, min(rest/3, maxStrip))
	chat := min(rest-strip, 2*maxChat)
	all := canvas.Centered(box.Add(image.Pt(beside, strip+chat)), window)

	l := layout{zoom: zoom{halves: plainHalves}, box: image.Rectangle{Max: box}.Add(all.Min), chat: all, compact: true}
	if chatOnTop {
		l.box = l.box.Add(image.Pt(0, chat))
		l.chat.Max.Y = l.box.Min.Y
	} else {
		l.chat.Min.Y = l.box.Max.Y + strip
	}
	l.sidebar = image.Rect(l.box.Max.X, l.box.Min.Y, all.Max.X, l.box.Max.Y)
	if strip > 0 {
		l.sidebar = image.Rect(all.Min.X, l.box.Max.Y, all.Max.X, l.box.Max.Y+strip)
	}
	l.placeBoard(pixels, spare)
	return l
}

// placeBoard puts the board on the stage, above some spare rows.
func (l *layout) placeBoard(pixels image.Point, spare int) {
	const leastRows = 4
	above := l.stage()
	above.Max.Y -= min(spare, above.Dy()-leastRows)
	l.board = canvas.Centered(l.zoom.cells(pixels), above)
	l.shown = l.board.Intersect(above)
	l.place = screen.Placement{Origin: l.shown.Min, Scale: l.zoom.scale()}
}

func (l *layout) cropped() bool { return l.board != l.shown }

// hasStrip reports whether the sidebar is under the board.
func (l *layout) hasStrip() bool { return l.sidebar.Min.X == l.box.Min.X }

// openSides says on which sides the board goes on out of view.
type openSides struct{ left, top, right, bottom bool }

func (l *layout) openSides() openSides {
	return openSides{l.board.Min.X < l.shown.Min.X, l.board.Min.Y < l.shown.Min.Y, l.board.Max.X > l.shown.Max.X, l.board.Max.Y > l.shown.Max.Y}
}

// dialogArea is what a dialog may cover. The chat stays in sight.
func (l *layout) dialogArea() image.Rectangle {
	if l.compact {
		return l.box.Union(l.sidebar)
	}
	return l.stage().Union(l.sidebar.Inset(1))
}

func (l *layout) stage() image.Rectangle { return l.box.Inset(1) }

func (l *layout) topEdge() image.Rectangle {
	return image.Rect(l.box.Min.X, l.box.Min.Y, l.box.Max.X, l.box.Min.Y+1)
}

func (l *layout) bottomEdge() image.Rectangle {
	return image.Rect(l.box.Min.X, l.box.Max.Y-1, l.box.Max.X, l.box.Max.Y)
}
