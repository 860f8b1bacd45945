package screen

import (
	"image"
	"slices"
	"sync"
)

// A Display remembers what a terminal has been sent, and gathers the bytes that
// change it. One drawing is ShowBoard, then Paint, then ShowSprites, each if
// needed, and then Flush.
type Display struct {
	// LinkPrefix begins the only texts that are sent as OSC 8 links. If it is empty, none is.
	LinkPrefix string

	encoder
	look        Look
	text        shownText
	copyables   []copyable
	backgrounds backgrounds

	board   Picture
	place   Placement
	painter painter
	patch   *Patch
	sprites []shownSprite
	covers  image.Rectangle // holds all the text that lies over the board
}

// scratch holds the grids that are painted on, so that a display needs none of
// its own.
var scratch = sync.Pool{New: func() any { return new(Grid) }}

// Reset forgets what the terminal shows. The whole screen must be painted next.
func (d *Display) Reset(width, height int, look Look) {
	d.text.reset(width, height)
	d.bare, d.backgrounds = false, backgrounds{}
	d.look, d.wide, d.copyables = look, look.Wide, nil
	d.HideBoard()
	d.forget()
}

// Bounds returns the whole screen.
func (d *Display) Bounds() image.Rectangle { return d.text.Bounds }

// Send adds a control sequence that changes no cell, or comes before all are painted.
func (d *Display) Send(sequence string) {
	d.out = append(d.out, sequence...)
	d.forget()
}

// Flush returns the bytes gathered since the last call. They are good until the
// next drawing.
func (d *Display) Flush() []byte {
	const keep = 16 << 10
	out := d.out
	d.out = out[:0]
	if cap(out) > keep {
		d.out = nil
	}
	return out
}

// Paint has draw fill in an area, which starts as all background, and sends the
// cells that differ. No wide character may lie across the area's edge.
func (d *Display) Paint(area image.Rectangle, background Cell, draw func(*Grid)) {
	area = area.Intersect(d.text.Bounds)
	grid := scratch.Get().(*Grid)
	defer scratch.Put(grid)
	grid.reset(area, d.look)
	for i := range grid.cells {
		grid.cells[i] = background
	}
	draw(grid)
	if d.bare {
		d.takeBackgrounds(grid)
	}
	if area == d.text.Bounds {
		d.paintCopyables(grid)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		d.paintRow(y, area.Min.X, grid.span(y, area.Min.X, area.Max.X))
	}
	d.sprites = slices.DeleteFunc(d.sprites, func(s shownSprite) bool { return !d.isHole(s.At) })
	if arena := d.arena(); area.Overlaps(arena) {
		d.covers = d.covered(d.covers.Union(area).Intersect(arena))
	}
}

func (d *Display) paintRow(y, left int, row []Cell) {
	shown := d.text.span(y, left, left+len(row))
	for i, cell := range row {
		digest := cell.digest()
		if digest == shown[i] {
			continue
		}
		shown[i] = digest
		at := image.Pt(left+i, y)
		if cell.Rune == rightHalf {
			continue
		}
		if gap := at.X - d.cursor.X; d.cursor.Y == y && gap > 0 && gap <= min(i, 3) {
			d.retype(row[i-gap : i])
		}
		if cell.Rune == 0 {
			d.drawOnBoard(at, d.boardCell(&d.board, at))
		} else {
			d.draw(at, cell)
		}
		if d.cursor.X >= d.text.Bounds.Max.X {
			d.cursor = nowhere
		}
	}
}

// retype crosses a short gap by sending its characters again, where that is
// shorter than a cursor move.
func (d *Display) retype(gap []Cell) {
	for _, cell := range gap {
		if cell.Rune < ' ' || cell.Rune > '~' || cell.Marks[0] != 0 || d.penFor(cell) != d.pen {
			return
		}
	}
	for _, cell := range gap {
		d.put(cell)
	}
}

// covered returns the bounds of the text that lies in an area.
func (d *Display) covered(area image.Rectangle) (bounds image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for i, cell := range d.text.span(y, area.Min.X, area.Max.X) {
			x := area.Min.X + i
			if !cell.isHole() {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

// Look returns what Reset was given.
func (d *Display) Look() Look { return d.look }
