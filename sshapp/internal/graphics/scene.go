package graphics

import (
	"image"
	"slices"
	"sync/atomic"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A placement is a sprite on the screen. From its highest bits down it has a sheet, a frame,
// the row and column of its first pixel, and a number that no other of its sheet has.
// So a sorted list keeps each sheet together, and two lists are compared in one pass.
type placement uint64

const (
	numberBits, placeBits, frameBits = 12, 16, 6
	// margin is more than a sprite can reach past the top or the left of the screen.
	margin = 1 << 10
)

func newPlacement(sheet, frame int, corner image.Point) placement {
	return placement(((sheet<<frameBits|frame)<<placeBits|(corner.Y+margin))<<placeBits|(corner.X+margin)) << numberBits
}

func (p placement) field(shift, bits int) int { return int(p>>shift) & (1<<bits - 1) }
func (p placement) number() int               { return p.field(0, numberBits) }
func (p placement) unnumbered() placement     { return p - placement(p.number()) }
func (p placement) frame() int                { return p.field(numberBits+2*placeBits, frameBits) }
func (p placement) sheet() int                { return int(p >> (numberBits + 2*placeBits + frameBits)) }

func (p placement) corner() image.Point {
	return image.Pt(p.field(numberBits, placeBits)-margin, p.field(numberBits+placeBits, placeBits)-margin)
}

// A geometry is all that decides the commands for a list of sprites.
type geometry struct {
	Stage
	cell   image.Point
	sheets *entry
}

// z puts the sheets in their order, under the text's backgrounds. The game's background is sheet -1.
func (g *geometry) z(sheet int) int { return tileZ - len(g.sheets.images) + sheet }

// A Scene is the placements of one tick, with the commands that lead to them from an
// earlier scene. Screens of one geometry can share it. One that showed another scene works
// out its own commands, once, and is in step with the rest from then on.
type Scene struct {
	geometry
	placements []placement
	// serial tells the scene from any other, and from is that of the earlier one.
	serial, from uint64
	commands     []byte
	differ       differ
}

var serials atomic.Uint64

// A layer is the placements that a terminal has.
type layer struct {
	placements []placement
	serial     uint64
}

func (s *Scene) fill(g geometry, sprites []sim.Sprite, old *layer) {
	s.geometry, s.placements = g, s.placements[:0]
	s.serial, s.from = serials.Add(1), old.serial
	board, shown := inPixels(g.Board, g.cell), inPixels(g.Shown, g.cell)
	onScreen := func(at int32, screen, pixels int) int {
		return int((int64(at)*int64(screen)/int64(pixels) + sim.Pixel/2) / sim.Pixel)
	}
	for _, sprite := range sprites {
		sheet := g.sheets.images[sprite.Sheet]
		if sheet == nil {
			continue
		}
		middle := image.Pt(onScreen(sprite.X, board.Dx(), g.Pixels.X), onScreen(sprite.Y, board.Dy(), g.Pixels.Y))
		corner := board.Min.Add(middle).Sub(sheet.FrameSize.Div(2))
		if (image.Rectangle{Min: corner, Max: corner.Add(sheet.FrameSize)}).Overlaps(shown) {
			s.placements = append(s.placements, newPlacement(sprite.Sheet, sprite.Frame, corner))
		}
	}
	slices.Sort(s.placements)
	for now, before := s.placements, old.placements; len(now) > 0; {
		sheet := now[0].sheet()
		_, before = cutAt(before, sheet)
		var are, were []placement
		are, now = cutAt(now, sheet+1)
		were, before = cutAt(before, sheet+1)
		number(are, were)
	}
	s.commands = s.differ.appendChanges(s.commands[:0], &g, old.placements, s.placements)
}

// cutAt splits a sorted list before a sheet.
func cutAt(list []placement, sheet int) (before, rest []placement) {
	n := 0
	for n < len(list) && list[n].sheet() < sheet {
		n++
	}
	return list[:n], list[n:]
}

// number gives one sheet's placements their numbers. One that has not changed keeps its own.
// The rest take the lowest that are free, so that most of them replace one that has gone.
func number(are, were []placement) {
	var taken [sim.MaxSprites/64 + 1]uint64
	for i := range are {
		for len(were) > 0 && were[0] < are[i] {
			were = were[1:]
		}
		if len(were) > 0 && were[0].unnumbered() == are[i] {
			are[i], were = were[0], were[1:]
			taken[are[i].number()/64] |= 1 << (are[i].number() % 64)
		}
	}
	free := 0
	for i := range are {
		for are[i].number() == 0 {
			free++
			if taken[free/64]>>(free%64)&1 == 0 {
				are[i] += placement(free)
			}
		}
	}
	if len(are) > 1 {
		slices.Sort(are) // sprites that are alike differ in their numbers
	}
}

// A differ has the buffers for comparing two lists of placements.
type differ struct {
	gone []placement
	put  []put
	// order has each put's cell above its index, since numbers sort faster than structs.
	order []int64
}

// A put is a new placement, with the cell in which its visible part begins.
type put struct {
	placement
	cell image.Point
}

// appendChanges adds the commands that turn one sorted list into another.
func (d *differ) appendChanges(out []byte, g *geometry, from, to []placement) []byte {
	shown := inPixels(g.Shown, g.cell)
	d.gone, d.put = d.gone[:0], d.put[:0]
	for len(from)+len(to) > 0 {
		switch {
		case len(to) == 0 || len(from) > 0 && from[0] < to[0]:
			d.gone, from = append(d.gone, from[0]), from[1:]
		case len(from) == 0 || to[0] < from[0]:
			corner := to[0].corner()
			cell := image.Pt(max(corner.X, shown.Min.X)/g.cell.X, max(corner.Y, shown.Min.Y)/g.cell.Y)
			d.put, to = append(d.put, put{to[0], cell}), to[1:]
		default:
			from, to = from[1:], to[1:]
		}
	}
	out = d.appendRemovals(out)
	// In reading order the cursor has the least way to go.
	d.order = d.order[:0]
	for i, p := range d.put {
		d.order = append(d.order, (int64(p.cell.Y)<<placeBits|int64(p.cell.X))<<numberBits|int64(i))
	}
	slices.Sort(d.order)
	cursor := screen.Nowhere()
	for _, rank := range d.order {
		p := d.put[rank%(1<<numberBits)]
		sheet, corner := g.sheets.images[p.sheet()], p.corner()
		visible := image.Rectangle{Min: corner, Max: corner.Add(sheet.FrameSize)}.Intersect(shown)
		offset := visible.Min.Sub(times(p.cell, g.cell))
		out, cursor = screen.AppendMove(out, cursor, p.cell), p.cell
		out = beginPlace(out, firstSheetID+p.sheet(), p.number(), g.z(p.sheet()), visible.Sub(corner).Add(sheet.Frame(p.frame()).Min), sheet.Size)
		out = endPlace(out, offset)
	}
	return out
}

// appendRemovals leaves out each placement whose number a new one has, since that replaces it.
func (d *differ) appendRemovals(out []byte) []byte {
	puts := d.put
next:
	for _, old := range d.gone {
		for len(puts) > 0 && puts[0].sheet() < old.sheet() {
			puts = puts[1:]
		}
		for i := 0; i < len(puts) && puts[i].sheet() == old.sheet(); i++ {
			if puts[i].number() == old.number() {
				continue next
			}
		}
		out = appendRemove(out, firstSheetID+old.sheet(), old.number())
	}
	return out
}
