package screen

import (
	"image"
	"slices"
)

// A Style is the colours of a cell.
type Style struct{ FG, BG Ink }

// A Cell is one character place. It holds no pointer, so the garbage collector
// never looks inside a grid. The zero Cell is a hole, where the board shows.
type Cell struct {
	Rune rune
	// Marks are the accents that combine with Rune.
	Marks [2]uint16
	Style
}

// rightHalf stands in the cell that a wide character spills into.
const rightHalf rune = -1

// Blank returns an empty cell.
func Blank(background Ink) Cell { return Cell{Rune: ' ', Style: Style{BG: background}} }

// A Grid is the cells of a part of the screen, addressed by their place on the
// whole screen. What is drawn outside its bounds is dropped.
type Grid struct {
	Bounds image.Rectangle
	cells  []Cell
	look   Look

	copyables []copyable
}

// reset leaves the cells in no particular state.
func (g *Grid) reset(bounds image.Rectangle, look Look) {
	area := bounds.Dx() * bounds.Dy()
	g.Bounds, g.look, g.cells = bounds, look, slices.Grow(g.cells[:0], area)[:area]
	g.copyables = nil
}

// span returns the cells of row y from column left up to right.
func (g *Grid) span(y, left, right int) []Cell {
	start := (y-g.Bounds.Min.Y)*g.Bounds.Dx() - g.Bounds.Min.X
	return g.cells[start+left : start+right]
}

func (g *Grid) at(x, y int) *Cell { return &g.span(y, x, x+1)[0] }

// Fill sets every cell of an area.
func (g *Grid) Fill(area image.Rectangle, cell Cell) {
	area = area.Intersect(g.Bounds)
	if area.Empty() {
		return
	}
	cell = g.look.normal(cell)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		g.cutBefore(area.Min.X, y)
		g.cutBefore(area.Max.X, y)
		row := g.span(y, area.Min.X, area.Max.X)
		for x := range row {
			row[x] = cell
		}
	}
}

// put draws a character that is one or two cells wide, if all of it fits.
func (g *Grid) put(x, y, width int, cell Cell) {
	if y < g.Bounds.Min.Y || y >= g.Bounds.Max.Y || x < g.Bounds.Min.X || x+width > g.Bounds.Max.X {
		return
	}
	g.cutBefore(x, y)
	g.cutBefore(x+width, y)
	cells := g.span(y, x, x+width)
	cells[0] = g.look.normal(cell)
	switch {
	case width == 1:
	case g.look.ASCII && !g.look.Wide:
		cells[1] = cells[0]
	default:
		cells[1] = Cell{Rune: rightHalf, Style: cell.Style}
	}
}

// cutBefore blanks a wide character that lies across the left edge of a cell.
func (g *Grid) cutBefore(x, y int) {
	if x > g.Bounds.Min.X && x < g.Bounds.Max.X && g.at(x, y).Rune == rightHalf {
		halves := g.span(y, x-1, x+1)
		halves[0] = Blank(halves[0].BG)
		halves[1] = halves[0]
	}
}

// normal makes cells that look the same equal.
func (l Look) normal(cell Cell) Cell {
	if l.ASCII {
		switch standIn := asciiFor(cell.Rune); {
		case !l.Wide:
			cell.Rune, cell.Marks = standIn, [2]uint16{}
		case standIn != '?':
			cell.Rune = standIn
		}
	}
	if cell.Rune == ' ' && cell.FG&Reverse == 0 {
		return Blank(cell.BG)
	}
	return cell
}

func asciiFor(r rune) rune {
	if r < 0x80 {
		return r
	}
	switch r {
	case '─', '·':
		return '-'
	case '│':
		return '|'
	case '╭', '╮', '╰', '╯', '├', '┤', '┬', '┴', '┼':
		return '+'
	case '█', '▀', '▄', '■':
		return '#'
	case '•', '★', '♥':
		return '*'
	case '←', '◄', '‹':
		return '<'
	case '→', '►', '›', '»':
		return '>'
	case '↑', '▲':
		return '^'
	case '↓', '▼':
		return 'v'
	case '↖', '↘':
		return '\\'
	case '↗', '↙':
		return '/'
	case '♠':
		return '^'
	case '♦':
		return '+'
	case '♣':
		return '&'
	case '…':
		return '~'
	case '×':
		return 'x'
	case 'µ':
		return 'u'
	default:
		return '?'
	}
}

// ASCII reports whether lines and signs are replaced as they are drawn.
func (g *Grid) ASCII() bool { return g.look.ASCII }
