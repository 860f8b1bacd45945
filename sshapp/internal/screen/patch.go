package screen

import (
	"bytes"
	"image"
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
	done bool
}

// leadsTo reports whether drawing a change leaves the cursor ready for another,
// which is then best left until after it.
func (c *change) leadsTo(next *change) bool {
	return !c.done && c.at.X+1 == next.at.X && c.at.Y == next.at.Y && c.cell.BG == next.cell.BG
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
		unlettered := slices.DeleteFunc(p.changes[first:], func(c change) bool { return LetterAt(were, c.at) >= 0 || LetterAt(are, c.at) >= 0 })
		p.changes = p.changes[:first+len(unlettered)]
		for _, letter := range were {
			if LetterAt(are, letter.At) < 0 {
				p.changes = append(p.changes, change{at: letter.At, cell: painter.under(&to.Board, letter.At, p.scale)})
			}
		}
		for _, letter := range are {
			if i := LetterAt(were, letter.At); i < 0 || were[i] != letter {
				p.changes = append(p.changes, change{at: letter.At, cell: letter.Cell})
			}
		}
	}
}

// comparePixels works in pixels, so its cost hardly depends on the scale.
func (p *Patch) comparePixels(from, to *Picture, row int, painter *painter) {
	oldTop, oldBottom := pixelRows(&from.Board, row, p.scale)
	top, bottom := pixelRows(&to.Board, row, p.scale)
	const stride = 8
	if bytes.Equal(top, oldTop) && bytes.Equal(bottom, oldBottom) {
		return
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
		if cell := painter.block(top[x], bottom[x]); cell != painter.block(oldTop[x], oldBottom[x]) {
			for step := range p.scale {
				p.changes = append(p.changes, change{at: image.Pt(x*p.scale+step, row), cell: cell})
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
		p.put(next.cell)
	}
}

// cheapest picks the change to draw next. Each piece has its own colour, so it is
// best to finish one before going to another, and not to go in reading order.
func (p *Patch) cheapest(changes []change) *change {
	const lookAhead, near, far, recolor, reverse = 48, 4, 30, 8, 3
	var best *change
	bestCost := 1 << 30
	for i := range changes[:min(len(changes), lookAhead)] {
		c := &changes[i]
		if c.done || i > 0 && changes[i-1].leadsTo(c) {
			continue
		}
		cost := far
		if by := c.at.Sub(p.cursor); by.Y >= -1 && by.Y <= 1 && by.X >= -near && by.X <= near {
			cost = stepLength(by)
		} else if c.cell.Rune == ' ' {
			cost += recolor - 1 // so that what has the pen's colour comes first
		}
		if c.cell.Rune != ' ' && (c.cell.FG^p.pen.FG)&^Reverse != 0 {
			cost += recolor
		}
		if (c.cell.FG^p.pen.FG)&Reverse != 0 {
			cost += reverse
		}
		if c.cell.BG != p.pen.BG {
			cost += recolor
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
	pen := Style{FG: e.pen.FG &^ Reverse, BG: floor}
	if pen.FG&Bold != 0 {
		pen.FG = 0
	}
	e.setPen(pen)
	if origin != p.origin {
		p.place(origin)
	}
	e.out = append(e.out, p.placed...)
	if e.cursor, e.pen.BG = p.cursor.Add(origin), p.pen.BG; p.cursor == nowhere {
		e.cursor = nowhere
	}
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
