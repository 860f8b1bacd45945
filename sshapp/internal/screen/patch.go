package screen

import (
	"bytes"
	"image"
	"sync"

	"github.com/hovershell/hovershell/sim"
)

// A Patch holds the bytes that turn one board into the next. Displays with the
// same look and scale may share one, wherever each has its board: the first to
// need a step encodes it, and the others copy it. Its buffers are reused.
type Patch struct {
	mu       sync.Mutex
	from, to []uint8
	look     Look
	scale    int

	changes []change
	// The bytes expect the floor as the background colour. They leave out the
	// absolute cursor moves, which each display fills in.
	encoder
	jumps []jump
	// placed has the moves filled in for one origin, which most displays share.
	placed []byte
	origin image.Point
}

// A change is one pixel's width of one row of cells, from the board's corner.
type change struct {
	at   image.Point
	cell Cell
	done bool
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
	p.from, p.to = nil, nil
}

func (p *Patch) prepare(from, to *sim.Board, painter *painter, scale int) {
	if same(p.from, from.Pixels) && same(p.to, to.Pixels) && p.look == painter.look && p.scale == scale {
		return
	}
	p.from, p.to = nil, nil // a bad board may panic, and half a patch must not be shared
	p.look, p.scale = painter.look, scale
	p.compare(from, to, painter)
	p.encode(painter.inks[0])
	p.from, p.to = from.Pixels, to.Pixels
}

// compare works in pixels, so its cost hardly depends on the scale.
func (p *Patch) compare(from, to *sim.Board, painter *painter) {
	p.changes = p.changes[:0]
	for row := range (to.Height*p.scale + 1) / 2 {
		oldTop, oldBottom := pixelRows(from, row, p.scale)
		top, bottom := pixelRows(to, row, p.scale)
		const stride = 8
		if bytes.Equal(top, oldTop) && bytes.Equal(bottom, oldBottom) {
			continue
		}
		for x := 0; x < len(top); x++ {
			if x%stride == 0 && x+stride <= len(top) &&
				[stride]uint8(top[x:]) == [stride]uint8(oldTop[x:]) && [stride]uint8(bottom[x:]) == [stride]uint8(oldBottom[x:]) {
				x += stride - 1
				continue
			}
			if top[x] == oldTop[x] && bottom[x] == oldBottom[x] {
				continue
			}
			if cell := painter.block(top[x], bottom[x], p.scale); cell != painter.block(oldTop[x], oldBottom[x], p.scale) {
				p.changes = append(p.changes, change{at: image.Pt(x*p.scale, row), cell: cell})
			}
		}
	}
}

func (p *Patch) encode(floor Ink) {
	p.out, p.jumps, p.origin = p.out[:0], p.jumps[:0], nowhere
	p.cursor, p.pen = nowhere, Style{FG: unknownInk, BG: floor}
	for first := 0; first < len(p.changes); {
		if p.changes[first].done {
			first++
			continue
		}
		next := p.cheapest(p.changes[first:])
		next.done = true
		if !p.step(next.at, typicalJump) {
			p.jumps, p.cursor = append(p.jumps, jump{len(p.out), next.at}), next.at
		}
		for range p.scale {
			p.put(next.cell)
		}
	}
}

// cheapest picks the change to draw next. A colour costs more than a move, so
// reading order, which would switch between two tanks on each row, is not best.
func (p *Patch) cheapest(changes []change) *change {
	const lookAhead, colorLength = 48, 11
	var best *change
	bestCost := 1 << 30
	for i := range changes[:min(len(changes), lookAhead)] {
		c := &changes[i]
		if c.done {
			continue
		}
		cost := typicalJump
		if by := c.at.Sub(p.cursor); by.Y >= -1 && by.Y <= 1 {
			cost = min(cost, stepLength(by))
		}
		if c.cell.Rune != ' ' && c.cell.FG != p.pen.FG {
			cost += colorLength
		}
		if c.cell.BG != p.pen.BG {
			cost += colorLength
		}
		if cost == 0 {
			return c
		}
		if cost < bestCost {
			best, bestCost = c, cost
		}
	}
	return best
}

// appendTo copies the patch into a display's output.
func (p *Patch) appendTo(e *encoder, origin image.Point, floor Ink) {
	if len(p.changes) == 0 {
		return
	}
	pen := Style{FG: e.pen.FG, BG: floor}
	if pen.FG&attributes != 0 {
		pen.FG = 0
	}
	e.setPen(pen)
	if origin != p.origin {
		p.place(origin)
	}
	e.out = append(e.out, p.placed...)
	e.cursor, e.pen.BG = p.cursor.Add(origin), p.pen.BG
	if p.pen.FG != unknownInk {
		e.pen.FG = p.pen.FG
	}
}

func (p *Patch) place(origin image.Point) {
	out, copied := p.placed[:0], 0
	for _, j := range p.jumps {
		out = appendJump(append(out, p.out[copied:j.offset]...), j.to.Add(origin))
		copied = j.offset
	}
	out = append(out, p.out[copied:]...)
	p.placed, p.origin = out, origin
}
