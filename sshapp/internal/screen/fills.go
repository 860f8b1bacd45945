package screen

import (
	"image"
	"image/color"
	"slices"

	"github.com/charmbracelet/x/ansi"
)

// An image hides the background colours of the cells over it, and kitty has releases in which
// no z-index changes that. So beside images a display sends characters on black, and lists their
// backgrounds, which its owner puts under them as images too.

// UnderImages is the background that every cell has meanwhile. It is black, since Mesa's software
// renderer blends any other colour over kitty's images.
const UnderImages = Ink(Colors256)<<depthShift | 16

// A Fill is cells that have one background colour.
type Fill struct {
	Cells image.Rectangle
	Color color.RGBA
}

// backgrounds has an ink for each cell while they are not sent, and is nil otherwise.
type backgrounds struct {
	inks    []Ink
	changed bool
}

// OmitBackgrounds says whether cells are sent without them. If it reports a change, the whole
// screen must be painted next. Reset turns it off.
func (d *Display) OmitBackgrounds(omit bool) (changed bool) {
	if omit == d.bare {
		return false
	}
	d.bare, d.backgrounds = omit, backgrounds{}
	if omit {
		d.backgrounds.inks = make([]Ink, len(d.text.digests))
	}
	d.text.reset(d.text.Bounds.Dx(), d.text.Bounds.Dy())
	d.sprites = d.sprites[:0]
	return true
}

// takeBackgrounds moves them out of a grid that is about to be sent.
func (d *Display) takeBackgrounds(grid *Grid) {
	area := grid.Bounds
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row, inks := grid.span(y, area.Min.X, area.Max.X), d.backgrounds.inks[y*d.text.Bounds.Dx()+area.Min.X:]
		for x := range row {
			cell := &row[x]
			if cell.FG&Reverse != 0 {
				cell.Style = Style{FG: cell.BG | cell.FG&Bold, BG: cell.FG &^ attributes}
			}
			d.backgrounds.changed = d.backgrounds.changed || inks[x] != cell.BG
			inks[x] = cell.BG
			if cell.Rune != 0 {
				cell.BG = UnderImages
			}
		}
	}
}

// Fills returns the backgrounds that were omitted, if they have changed since the last call.
func (d *Display) Fills() (fills []Fill, changed bool) {
	if !d.backgrounds.changed {
		return nil, false
	}
	d.backgrounds.changed = false
	var above, here []int // the fills that reach a row
	y := 0
	for row := range slices.Chunk(d.backgrounds.inks, d.text.Bounds.Dx()) {
		for left, right := 0, 0; left < len(row); left = right {
			for right < len(row) && row[right] == row[left] {
				right++
			}
			if row[left] == 0 {
				continue
			}
			run := Fill{image.Rect(left, y, right, y+1), row[left].color()}
			i := slices.IndexFunc(above, func(i int) bool {
				return fills[i].Color == run.Color && fills[i].Cells.Min.X == left && fills[i].Cells.Max.X == right
			})
			if i < 0 {
				fills, here = append(fills, run), append(here, len(fills))
			} else {
				fills[above[i]].Cells.Max.Y++
				here = append(here, above[i])
			}
		}
		above, here, y = here, above[:0], y+1
	}
	return fills, true
}

func (i Ink) color() color.RGBA {
	if Depth(i>>depthShift&3) == TrueColor {
		return color.RGBA{R: uint8(i >> 16), G: uint8(i >> 8), B: uint8(i), A: 0xff}
	}
	return color.RGBAModel.Convert(ansi.IndexedColor(i & 0xff)).(color.RGBA)
}
