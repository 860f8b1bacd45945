package screen

import (
	"image"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// maxLink keeps an OSC 8 sequence within the buffer of GNU screen, which prints what overflows it.
const maxLink = 240

// A copyable is a text that is sent in one piece. If it runs past the last column, the
// terminal wraps it, and so knows that it is one line when it is selected or clicked.
type copyable struct {
	text string
	// start and end count cells from the screen's corner, row by row.
	start, end int
}

// Copyable draws a link or a command, and goes on in the next row at the grid's edge. It is
// sent in one piece if the grid is the whole screen.
func (g *Grid) Copyable(at image.Point, text string, style Style) {
	width := g.Bounds.Dx()
	start := at.Y*width + at.X
	for rest := text; rest != "" && at.Y < g.Bounds.Max.Y; {
		var row string
		row, rest = Cut(rest, g.Bounds.Max.X-at.X)
		at.X = g.Text(at.X, at.Y, row, style)
		if rest != "" {
			at = image.Pt(g.Bounds.Min.X, at.Y+1)
		}
	}
	if at.Y < g.Bounds.Max.Y && at.X <= g.Bounds.Max.X {
		g.copyables = append(g.copyables, copyable{text, start, at.Y*width + at.X})
	}
}

// paintCopyables comes before the other cells of a grid that is the whole screen.
func (d *Display) paintCopyables(grid *Grid) {
	unchanged := func(c copyable) bool {
		return slices.EqualFunc(grid.cells[c.start:c.end], d.text.digests[c.start:c.end], func(cell Cell, shown digest) bool { return cell.digest() == shown })
	}
	for _, old := range d.copyables {
		if !slices.Contains(grid.copyables, old) {
			d.eraseCopyable(old)
		}
	}
	for _, c := range grid.copyables {
		if !slices.Contains(d.copyables, c) || !unchanged(c) {
			d.sendCopyable(c, grid.cells[c.start:c.end])
		}
	}
	d.copyables = append(d.copyables[:0], grid.copyables...)
}

// eraseCopyable has its cells sent again, since one that looks right may still be a link.
// Rows stay joined until they are erased.
func (d *Display) eraseCopyable(c copyable) {
	width := d.text.Bounds.Dx()
	if top, bottom := c.start/width, (c.end-1)/width; top < bottom {
		for y := top; y <= bottom; y++ {
			d.moveTo(image.Pt(0, y))
			d.out = append(d.out, ansi.EraseEntireLine...)
		}
		c.start, c.end = top*width, (bottom+1)*width
	}
	for i := c.start; i < c.end; i++ {
		d.text.digests[i] = stale
	}
}

func (d *Display) sendCopyable(c copyable, cells []Cell) {
	width := d.text.Bounds.Dx()
	var before, after string
	if c.start/width < (c.end-1)/width {
		before, after = ansi.SetModeAutoWrap, ansi.ResetModeAutoWrap
	}
	if d.isLink(c.text) {
		before, after = before+"\x1b]8;;"+c.text+"\x1b\\", "\x1b]8;;\x1b\\"+after
	}
	d.moveTo(image.Pt(c.start%width, c.start/width))
	d.out = append(d.out, before...)
	for i, cell := range cells {
		d.text.digests[c.start+i] = cell.digest()
		if cell.Rune != rightHalf {
			d.put(cell)
		}
	}
	d.out, d.cursor = append(d.out, after...), nowhere
}

func (d *Display) isLink(text string) bool {
	return d.LinkPrefix != "" && strings.HasPrefix(text, d.LinkPrefix) && len(text) <= maxLink &&
		!strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' })
}
