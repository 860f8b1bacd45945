package screen

import (
	"image"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/sim"
)

// clearPalette stands for [UnderImages].
var clearPalette = []sim.Color{{RGB: 1 << 24}}

// clearPixels serve every clear board, and are enough for the largest window.
var clearPixels [1 << 17]uint8

// ClearBoard returns a board of so many cells, at Scale 1, that has no colours.
func ClearBoard(cells image.Point) sim.Board {
	return sim.Board{Width: cells.X, Height: 2 * cells.Y, Pixels: clearPixels[:2*cells.X*cells.Y], Palette: clearPalette}
}

// SendImages has add append commands that may move the cursor, but change no cell and no colour.
func (d *Display) SendImages(add func(out []byte) []byte) {
	before := len(d.out)
	d.out = add(d.out)
	if len(d.out) != before {
		d.cursor = nowhere
	}
}

// SendOnTopRow adds a short sequence that some terminals print. The whole screen must be
// painted next, and only that row is sent again.
func (d *Display) SendOnTopRow(sequence string) {
	d.Send(ansi.CursorHomePosition + sequence)
	for i := range d.text.Bounds.Dx() {
		d.text.digests[i] = stale
	}
}

// TakeMarks blanks each cell that has a character of a range on a background, and reports it.
func (g *Grid) TakeMarks(first, last rune, background Ink, found func(at image.Point, mark rune)) {
	for i, cell := range g.cells {
		if cell.Rune >= first && cell.Rune <= last && cell.BG == background {
			g.cells[i] = Blank(background)
			found(g.Bounds.Min.Add(image.Pt(i%g.Bounds.Dx(), i/g.Bounds.Dx())), cell.Rune)
		}
	}
}

// Nowhere returns the place of a cursor that could be anywhere.
func Nowhere() image.Point { return nowhere }

// AppendMove moves the cursor in the fewest bytes.
func AppendMove(out []byte, from, to image.Point) []byte {
	e := encoder{out: out, cursor: from}
	e.moveTo(to)
	return e.out
}
