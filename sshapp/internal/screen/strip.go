package screen

import (
	"image"
	"slices"
)

// A Strip is a row of text with the bytes that draw it, so that any number of
// displays of one look can show it, anywhere, for the cost of copying them.
type Strip struct {
	digests    []digest
	first      Style
	background Cell
	// used counts the cells before those that are all background.
	used int
	// The bytes expect the first cell's pen, and leave out the absolute cursor moves.
	encoder
	jumps []jump
}

// NewStrips has draw fill in a grid of a size, which starts as all background, and returns its rows.
func NewStrips(size image.Point, look Look, background Cell, draw func(*Grid)) []Strip {
	var grid Grid
	grid.reset(image.Rectangle{Max: size}, look)
	for i := range grid.cells {
		grid.cells[i] = background
	}
	draw(&grid)
	strips := make([]Strip, size.Y)
	for y := range strips {
		s := &strips[y]
		cells := grid.span(y, 0, size.X)
		s.digests, s.first, s.background = make([]digest, size.X), cells[0].Style, background
		for x, cell := range cells {
			s.digests[x] = cell.digest()
		}
		s.used, s.wide, s.pen = usedCells(s.digests, background.digest()), look.Wide, s.first
		for x, cell := range cells[:s.used] {
			if cell.Rune == rightHalf {
				continue
			}
			if at := image.Pt(x, 0); s.cursor != at {
				s.jumps, s.cursor = append(s.jumps, jump{len(s.out), at}), at
			}
			s.put(cell)
		}
	}
	return strips
}

func usedCells(row []digest, background digest) int {
	used := len(row)
	for used > 0 && row[used-1] == background {
		used--
	}
	return used
}

// ShowStrip draws a strip from a place on. It must lie clear of any board, and of
// the screen's last column.
func (d *Display) ShowStrip(at image.Point, s *Strip) {
	shown := d.text.span(at.Y, at.X, at.X+len(s.digests))
	if slices.Equal(shown, s.digests) {
		return
	}
	if s.used > 0 {
		d.moveTo(at)
		d.setPen(s.first)
		d.out = appendPlaced(d.out, s.out, s.jumps, at)
		d.pen, d.cursor = s.pen, s.cursor.Add(at)
		if s.cursor == nowhere {
			d.cursor = nowhere
		}
	}
	for x, end := s.used, usedCells(shown, s.background.digest()); x < end; x++ {
		d.draw(at.Add(image.Pt(x, 0)), s.background)
	}
	copy(shown, s.digests)
}
