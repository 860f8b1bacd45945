package screen

import (
	"image"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/sim"
)

// A Placement says where a board is on the screen. At Scale 1 a cell holds two
// pixels, one above the other.
type Placement struct {
	Origin image.Point
	Scale  int
}

// Cells returns the size of a board of so many pixels.
func (p Placement) Cells(width, height int) image.Point {
	return image.Pt(width*p.Scale, (height*p.Scale+1)/2)
}

// A painter turns pairs of pixels into cells.
type painter struct {
	look    Look
	palette []sim.Color
	inks    []Ink
	large   bool
}

// use reports whether the palette is another than the last.
func (p *painter) use(look Look, palette []sim.Color) bool {
	if look == p.look && (same(palette, p.palette) || slices.Equal(palette, p.palette)) {
		p.palette = palette
		return false
	}
	p.look, p.palette, p.inks = look, palette, p.inks[:0]
	for _, color := range palette {
		p.inks = append(p.inks, look.Depth.Ink(color.RGB, color.ANSI))
	}
	if same(palette, clearPalette) {
		p.inks[0] = UnderImages
	}
	return true
}

// same reports whether two slices are one piece of memory.
func same[T any](a, b []T) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}

// cell keeps the earlier palette entry in the background. That is the floor for
// most things that move, so the background colour seldom has to be sent.
func (p *painter) cell(top, bottom uint8) Cell {
	front, back := max(top, bottom), min(top, bottom)
	color := &p.palette[front]
	switch {
	case p.look.ASCII || p.look.Depth == NoColor:
		if color.Glyph <= ' ' || color.Glyph > '~' {
			return Blank(p.inks[0])
		}
		return Cell{Rune: rune(color.Glyph), Style: Style{p.inks[front], p.inks[0]}}
	case top == bottom && color.Owner != sim.Nobody:
		return Cell{Rune: '█', Style: Style{p.inks[front], p.inks[0]}}
	case p.inks[front] == p.inks[back]:
		return Blank(p.inks[front])
	case front == top:
		return Cell{Rune: '▀', Style: Style{p.inks[front], p.inks[back]}}
	default:
		return Cell{Rune: '▄', Style: Style{p.inks[front], p.inks[back]}}
	}
}

// block is cell with a space for a solid one, which takes one byte and not three, and has no
// seams in any font. On a small board it is reversed, so that a piece needs no new background.
func (p *painter) block(top, bottom uint8) Cell {
	cell := p.cell(top, bottom)
	switch {
	case cell.Rune != '█':
		return cell
	case p.large:
		return Blank(cell.FG)
	default:
		return Cell{Rune: ' ', Style: Style{cell.FG | Reverse, cell.BG}}
	}
}

// under returns the cell that a board has at a place, counted from its corner.
func (p *painter) under(board *sim.Board, at image.Point, scale int) Cell {
	top, bottom := pixelRows(board, at.Y, scale)
	return p.block(top[at.X/scale], bottom[at.X/scale])
}

// pixelRows returns the two rows of pixels that a row of cells shows.
func pixelRows(board *sim.Board, row, scale int) (top, bottom []uint8) {
	upper, lower := 2*row/scale, min((2*row+1)/scale, board.Height-1)
	return board.Pixels[upper*board.Width:][:board.Width], board.Pixels[lower*board.Width:][:board.Width]
}

// Text returns as much of a board as fits a size, as lines of coloured text.
func Text(board *sim.Board, size image.Point, look Look) string {
	var (
		p painter
		e encoder
	)
	p.use(look, board.Palette)
	for row := range min(size.Y, (board.Height+1)/2) {
		for x := range min(size.X, board.Width) {
			e.put(p.cell(board.At(x, 2*row), board.At(x, 2*row+1)))
			e.last = 0 // text has no controls but colours
		}
		e.out, e.pen = append(e.out, "\x1b[m\n"...), Style{}
	}
	return strings.TrimSuffix(string(e.out), "\n")
}
