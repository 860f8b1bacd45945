package screen

import (
	"image"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// A Picture is a board with letters on it, which are placed from its corner. All
// who see it share the cost of the letters, as they do not that of sprites.
type Picture struct {
	sim.Board
	// Letters are in order of row, and no two are in one place.
	Letters []Sprite
}

func (p *Picture) is(other *Picture) bool {
	return same(p.Pixels, other.Pixels) && same(p.Letters, other.Letters)
}

// row returns the letters of a row, and the index after them.
func (p *Picture) row(y int) (letters []Sprite, end int) {
	start := 0
	for high := len(p.Letters); start < high; {
		if middle := (start + high) / 2; p.Letters[middle].At.Y < y {
			start = middle + 1
		} else {
			high = middle
		}
	}
	letters, _ = takeRow(p.Letters[start:], y)
	return letters, start + len(letters)
}

// Row returns the letters of a row.
func (p *Picture) Row(y int) []Sprite {
	letters, _ := p.row(y)
	return letters
}

// Add puts in letters of one row, apart from those whose places are taken.
func (p *Picture) Add(letters []Sprite) {
	if len(letters) > 0 {
		row, end := p.row(letters[0].At.Y)
		p.Letters = slices.Insert(p.Letters, end, slices.DeleteFunc(letters, func(l Sprite) bool { return letterAt(row, l.At) >= 0 })...)
	}
}

// takeRow splits off the letters that are in the first row of them, if it is y.
func takeRow(letters []Sprite, y int) (row, rest []Sprite) {
	n := 0
	for n < len(letters) && letters[n].At.Y == y {
		n++
	}
	return letters[:n], letters[n:]
}

// letterAt returns the index of the letter in a place, or -1.
func letterAt(letters []Sprite, at image.Point) int {
	for i := range letters {
		if letters[i].At == at {
			return i
		}
	}
	return -1
}

// AppendLetters adds a letter for each cell of a text, from a place on. A
// character that is not one cell wide in the look becomes question marks.
func (l Look) AppendLetters(letters []Sprite, at image.Point, text string, style Style) []Sprite {
	for text != "" {
		glyph, width, rest := nextGlyph(text)
		switch {
		case width > 1:
			glyph = Cell{Rune: '?'}
		case l.ASCII:
			glyph = Cell{Rune: asciiFor(glyph.Rune)}
		}
		glyph.Style = style
		if glyph.Rune == ' ' {
			glyph = Blank(style.BG)
		}
		for range width {
			letters = append(letters, Sprite{At: at, Cell: glyph})
			at.X++
		}
		text = rest
	}
	return letters
}

// Narrow reports whether letters show a text as well as a [Grid] does.
func (l Look) Narrow(text string) bool {
	for text != "" {
		glyph, width, rest := nextGlyph(text)
		if width > 1 || l.Wide && glyph.Rune > '~' && asciiFor(glyph.Rune) == '?' {
			return false
		}
		text = rest
	}
	return true
}
