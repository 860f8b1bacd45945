package screen

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/bits"
	"slices"
	"sync"
)

// A Patch holds the bytes that turn one board into the next. Displays with the
// same look and scale may share one, wherever each has its board: the first to
// need a step encodes it, and the others copy it. Its buffers are reused.
type Patch struct {
	mu       sync.Mutex
	from, to Picture
	look     Look
	scale    int

	changes []change
	groups  []group
	// The bytes expect the floor as the background colour. They leave out the
	// absolute cursor moves, which each display fills in.
	encoder
	jumps []jump
	// placed has the moves filled in for one origin, which most displays share.
	placed []byte
	origin image.Point
}

// A change is one cell, placed from the board's corner.
type change struct {
	at   image.Point
	cell Cell
	next int32 // in its group
}

type jump struct {
	offset int
	to     image.Point
}

// typicalJump is the length of an absolute move in the middle of a screen.
const typicalJump = 8

// expire is needed because a step is known by its boards' memory, which is reused.
func (p *Patch) expire() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.from, p.to = Picture{}, Picture{}
}

func (p *Patch) prepare(from, to *Picture, painter *painter, scale int) {
	if p.from.is(from) && p.to.is(to) && p.look == painter.look && p.scale == scale {
		return
	}
	p.from, p.to = Picture{}, Picture{} // a bad board may panic, and half a patch must not be shared
	p.look, p.scale = painter.look, scale
	p.compare(from, to, painter)
	p.encode(painter.inks[0])
	p.from, p.to = *from, *to
}

func (p *Patch) compare(from, to *Picture, painter *painter) {
	p.changes = p.changes[:0]
	var were, are []Sprite
	before, after := from.Letters, to.Letters
	for row := range (to.Height*p.scale + 1) / 2 {
		were, before = takeRow(before, row)
		are, after = takeRow(after, row)
		first := len(p.changes)
		p.comparePixels(from, to, row, painter)
		if len(were)+len(are) == 0 {
			continue
		}
		unlettered := slices.DeleteFunc(p.changes[first:], func(c change) bool { return letterAt(were, c.at) >= 0 || letterAt(are, c.at) >= 0 })
		p.changes = p.changes[:first+len(unlettered)]
		for _, letter := range were {
			if letterAt(are, letter.At) < 0 {
				p.changes = append(p.changes, change{at: letter.At, cell: painter.under(&to.Board, letter.At, p.scale)})
			}
		}
		for _, letter := range are {
			if i := letterAt(were, letter.At); i < 0 || were[i] != letter {
				p.changes = append(p.changes, change{at: letter.At, cell: letter.Cell})
			}
		}
	}
}

// comparePixels works in pixels, so its cost hardly depends on the scale.
func (p *Patch) comparePixels(from, to *Picture, row int, painter *painter) {
	oldTop, oldBottom := pixelRows(&from.Board, row, p.scale)
	top, bottom := pixelRows(&to.Board, row, p.scale)
	if bytes.Equal(top, oldTop) && bytes.Equal(bottom, oldBottom) {
		return
	}
	const word = 8
	for left := 0; left < len(top); left += word {
		differ := uint64(1)<<(8*min(len(top)-left, word)) - 1 // the end of a row is looked at pixel by pixel
		if right := left + word; right <= len(top) {
			differ = xor(top[left:right], oldTop[left:right]) | xor(bottom[left:right], oldBottom[left:right])
		}
		for differ != 0 {
			i := bits.TrailingZeros64(differ) / 8
			differ &^= 0xff << (8 * i)
			x := left + i
			if top[x] == oldTop[x] && bottom[x] == oldBottom[x] {
				continue
			}
			if cell := painter.block(top[x], bottom[x]); cell != painter.block(oldTop[x], oldBottom[x]) {
				for step := range p.scale {
					p.changes = append(p.changes, change{at: image.Pt(x*p.scale+step, row), cell: cell})
				}
			}
		}
	}
}

func xor(a, b []uint8) uint64 { return binary.LittleEndian.Uint64(a) ^ binary.LittleEndian.Uint64(b) }

func (p *Patch) encode(floor Ink) {
	p.out, p.jumps, p.origin = p.out[:0], p.jumps[:0], nowhere
	p.cursor, p.pen = nowhere, Style{FG: unknownInk, BG: floor}
	p.groupByPen()
	for i := range p.groups {
		best := i + p.cheapest(p.groups[i:])
		p.groups[i], p.groups[best] = p.groups[best], p.groups[i]
		for at := p.groups[i].first; at != endOfGroup; at = p.changes[at].next {
			c := &p.changes[at]
			if !p.step(c.at, typicalJump) {
				p.jumps, p.cursor = append(p.jumps, jump{len(p.out), c.at}), c.at
			}
			p.putOnBoard(c.cell, p.look)
		}
	}
}

// inOrder yields the changes as the patch draws them.
func (p *Patch) inOrder(yield func(*change) bool) {
	for _, g := range p.groups {
		for at := g.first; at != endOfGroup; at = p.changes[at].next {
			if !yield(&p.changes[at]) {
				return
			}
		}
	}
}

// appendTo copies the patch into a display's output.
func (p *Patch) appendTo(e *encoder, origin image.Point, floor Ink) {
	if len(p.changes) == 0 {
		return
	}
	pen := Style{FG: e.pen.FG &^ Reverse, BG: floor}
	if pen.FG&Bold != 0 {
		pen.FG = 0
	}
	e.setPen(pen)
	if origin != p.origin {
		p.placed, p.origin = appendPlaced(p.placed[:0], p.out, p.jumps, origin), origin
	}
	e.out = append(e.out, p.placed...)
	e.cursor, e.pen.BG, e.last = p.cursor.Add(origin), p.pen.BG, p.last
	if p.cursor == nowhere {
		e.cursor = nowhere
	}
	if p.pen.FG != unknownInk {
		e.pen.FG = p.pen.FG
	}
}

// appendPlaced copies bytes, and fills in their absolute moves for an origin.
func appendPlaced(out, data []byte, jumps []jump, origin image.Point) []byte {
	copied := 0
	for _, j := range jumps {
		out = appendJump(append(out, data[copied:j.offset]...), j.to.Add(origin))
		copied = j.offset
	}
	return append(out, data[copied:]...)
}
