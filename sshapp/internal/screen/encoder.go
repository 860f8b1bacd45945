package screen

import (
	"image"
	"unicode/utf8"
)

// nowhere is the place of a cursor that could be anywhere.
var nowhere = image.Pt(-1, -1)

// An encoder appends cells to its output, and follows the terminal's cursor and
// colours so that it repeats neither.
type encoder struct {
	out    []byte
	cursor image.Point
	pen    Style
	wide   bool // as in a Look
	last   rune // the character just sent, or zero after a sequence
	bare   bool // backgrounds are left out
}

func (e *encoder) forget() {
	e.cursor, e.pen = nowhere, Style{FG: unknownInk | attributes, BG: unknownInk}
}

func (e *encoder) draw(at image.Point, cell Cell) {
	e.moveTo(at)
	e.put(cell)
}

func (e *encoder) moveTo(to image.Point) {
	if !e.step(to, jumpLength(to)) {
		e.out, e.cursor = appendJump(e.out, to), to
	}
}

// step moves from where the cursor is, if that takes under limit bytes.
func (e *encoder) step(to image.Point, limit int) bool {
	if e.cursor == to {
		return true
	}
	e.last = 0
	by := to.Sub(e.cursor)
	if e.cursor == nowhere || stepLength(by) >= limit {
		return false
	}
	e.out = appendStep(e.out, by.Y, 'A', 'B')
	if by.X < 0 && by.X >= -maxBackspaces {
		e.out = append(e.out, "\b\b\b"[:-by.X]...)
	} else {
		e.out = appendStep(e.out, by.X, 'D', 'C')
	}
	e.cursor = to
	return true
}

const maxBackspaces = 3

func stepLength(by image.Point) int {
	if by.X < 0 && by.X >= -maxBackspaces {
		return axisLength(by.Y) - by.X
	}
	return axisLength(by.Y) + axisLength(by.X)
}

func axisLength(by int) int {
	if by = max(by, -by); by < 2 {
		return 3 * by
	}
	return 3 + digits(by)
}

func jumpLength(to image.Point) int {
	if to.X == 0 {
		return 3 + digits(to.Y+1)
	}
	return 4 + digits(to.Y+1) + digits(to.X+1)
}

func digits(n int) int {
	switch {
	case n < 10:
		return 1
	case n < 100:
		return 2
	default:
		return 3
	}
}

func appendStep(dst []byte, by int, back, forward byte) []byte {
	if by == 0 {
		return dst
	}
	if by < 0 {
		by, forward = -by, back
	}
	dst = append(dst, "\x1b["...)
	if by > 1 {
		dst = appendNumber(dst, by)
	}
	return append(dst, forward)
}

func appendJump(dst []byte, to image.Point) []byte {
	dst = appendNumber(append(dst, "\x1b["...), to.Y+1)
	if to.X > 0 {
		dst = appendNumber(append(dst, ';'), to.X+1)
	}
	return append(dst, 'H')
}

// penFor returns the pen that draws a cell with the least change.
func (e *encoder) penFor(cell Cell) Style {
	if cell.Rune == ' ' && cell.FG&Reverse == 0 && e.pen.FG&(Reverse|unknownInk) != Reverse|unknownInk {
		return Style{FG: e.pen.FG &^ Reverse, BG: cell.BG}
	}
	return cell.Style
}

// endOfRun is the control Shift In, which chooses the character set that is already in use.
//
// A font's blocks are often a little wider than a cell, and xterm clips a run of characters only
// at its ends. So a block would put a line in the cell beside it, which stays when the block has
// gone. Any control ends the run, and this one takes a single byte.
const endOfRun = 0x0f

func isBlock(r rune) bool { return r >= '▀' && r <= '▟' }

func (e *encoder) put(cell Cell) {
	if e.bare {
		cell.Style = Style{FG: cell.FG &^ Reverse, BG: UnderImages}
	}
	e.setPen(e.penFor(cell))
	if e.last != 0 && e.last != cell.Rune && (isBlock(e.last) || isBlock(cell.Rune)) {
		e.out = append(e.out, endOfRun)
	}
	e.out, e.last = utf8.AppendRune(e.out, cell.Rune), cell.Rune
	for _, mark := range cell.Marks {
		if mark != 0 {
			e.out = utf8.AppendRune(e.out, rune(mark))
		}
	}
	// A terminal may measure other characters its own way. Placing the cursor
	// anew keeps the damage to that one character.
	narrow := cell.Rune < 0x80 || !e.wide && (cell.Rune < 0x530 || cell.Rune >= 0x2500 && cell.Rune <= 0x259f)
	if narrow && cell.Marks[0] == 0 {
		e.cursor.X++
	} else {
		e.cursor = nowhere
	}
}

// putOnBoard is put for a cell of the board, where even a letter may soon move on from beside a space.
// A few, such as W, are as much too wide as a block is.
func (e *encoder) putOnBoard(cell Cell, look Look) {
	e.setPen(e.penFor(cell))
	if cell.Rune == ' ' && e.last > ' ' && !look.ASCII {
		e.out, e.last = append(e.out, endOfRun), 0
	}
	e.put(cell)
}

func (e *encoder) setPen(pen Style) {
	if pen == e.pen {
		return
	}
	out, old := e.out, e.pen
	out = append(out, "\x1b["...)
	switch off := old.FG & attributes &^ pen.FG; {
	case off == Reverse && old.BG != 0 && old.BG != unknownInk: // a terminal without colours may not know this
		out = append(out, "27;"...)
	case off != 0:
		out, old = append(out, "0;"...), Style{}
	}
	if pen.FG&^old.FG&Bold != 0 {
		out = append(out, "1;"...)
	}
	if pen.FG&^old.FG&Reverse != 0 {
		out = append(out, "7;"...)
	}
	if (pen.FG^old.FG)&^attributes != 0 {
		out = append(pen.FG.appendParameters(out, foreground), ';')
	}
	if pen.BG != old.BG {
		out = append(pen.BG.appendParameters(out, background), ';')
	}
	out[len(out)-1] = 'm'
	e.out, e.pen, e.last = out, pen, 0
}
