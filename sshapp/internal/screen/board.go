package screen

import (
	"image"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// Patch returns the display's own patch for one step, which it may offer to
// others who take that step.
func (d *Display) Patch() *Patch {
	if d.patch == nil {
		d.patch = new(Patch)
	}
	d.patch.expire()
	return d.patch
}

// ShowBoard brings the board up to date, through a patch that may be shared.
// The board must not change while it is the one shown, and must stay clear of the
// screen's last column. If it has moved or has another size or palette, ShowBoard
// reports true, and the whole screen must be painted next.
func (d *Display) ShowBoard(board *Picture, place Placement, patch *Patch) (repaint bool) {
	old := d.board
	repaint = d.painter.use(d.look, board.Palette) || place != d.place || board.Width != old.Width || board.Height != old.Height
	d.board, d.place = *board, place
	d.painter.large = board.Width > sim.MaxBoardWidth || place.Scale > 1
	switch {
	case repaint:
		d.forgetHoles()
	case !old.is(board):
		d.apply(patch, &old)
		for i := range d.sprites {
			sprite := &d.sprites[i]
			sprite.erased = sprite.erased || d.boardCell(&old, sprite.At) != d.boardCell(board, sprite.At)
		}
	}
	return repaint
}

// HideBoard lets go of the board. The whole screen must be painted next.
func (d *Display) HideBoard() { d.board, d.sprites = Picture{}, d.sprites[:0] }

func (d *Display) forgetHoles() {
	for i, cell := range d.text.digests {
		if cell.isHole() {
			d.text.digests[i] = stale
		}
	}
	d.sprites = d.sprites[:0]
}

func (d *Display) apply(patch *Patch, old *Picture) {
	patch.mu.Lock()
	defer patch.mu.Unlock()
	patch.prepare(old, &d.board, &d.painter, d.place.Scale)
	if d.covers.Empty() || !slices.ContainsFunc(patch.changes, d.hides) {
		patch.appendTo(&d.encoder, d.place.Origin, d.painter.inks[0])
		return
	}
	for c := range patch.inOrder {
		if !d.hides(*c) {
			d.drawOnBoard(c.at.Add(d.place.Origin), c.cell)
		}
	}
}

func (d *Display) drawOnBoard(at image.Point, cell Cell) {
	d.moveTo(at)
	d.putOnBoard(cell, d.look)
}

func (d *Display) hides(c change) bool {
	at := c.at.Add(d.place.Origin)
	return at.In(d.covers) && !d.isHole(at)
}

func (d *Display) arena() image.Rectangle {
	return image.Rectangle{Max: d.place.Cells(d.board.Width, d.board.Height)}.Add(d.place.Origin)
}

func (d *Display) isHole(at image.Point) bool {
	return at.In(d.text.Bounds) && d.text.span(at.Y, at.X, at.X+1)[0].isHole()
}

func (d *Display) boardCell(board *Picture, at image.Point) Cell {
	at = at.Sub(d.place.Origin)
	row := board.Row(at.Y)
	if i := letterAt(row, at); i >= 0 {
		return row[i].Cell
	}
	return d.painter.under(&board.Board, at, d.place.Scale)
}

// PixelInk returns the colour of one pixel of the board that is shown.
func (d *Display) PixelInk(x, y int) Ink { return d.painter.inks[d.board.At(x, y)] }
