package sim

import "slices"

// The largest board that fits an 80 by 24 terminal beside the scores and chat.
const (
	MaxBoardWidth  = 58
	MaxBoardHeight = 40
)

// A Board is a picture of square pixels. It is all that a game needs to be
// seen in a terminal and in a browser.
type Board struct {
	Width, Height int
	// Pixels index the palette, row by row. Index 0 is the background.
	Pixels []uint8
	// Palette must not change once it has been painted with. Where two pixels
	// share one ASCII character, the later entry shows.
	Palette []Color
}

// A Color is one entry of a palette.
type Color struct {
	// RGB is 0xRRGGBB.
	RGB uint32
	// ANSI is the fallback for 16-colour terminals, from 0 to 15.
	ANSI uint8
	// Glyph is the printable ASCII character for terminals without colour.
	Glyph byte
	// Owner is the seat whose pieces have this colour, if any.
	Owner Seat
	// Ground marks scenery, which a name may be written over.
	Ground bool
}

// Reset gives the board a size and a palette, and fills it with background.
func (b *Board) Reset(width, height int, palette []Color) {
	b.Width, b.Height, b.Palette = width, height, palette
	b.Pixels = slices.Grow(b.Pixels[:0], width*height)[:width*height]
	clear(b.Pixels)
}

// Set paints one pixel. Outside the board it does nothing.
func (b *Board) Set(x, y int, index uint8) {
	if b.contains(x, y) {
		b.Pixels[y*b.Width+x] = index
	}
}

// At returns one pixel. Outside the board it is background.
func (b *Board) At(x, y int) uint8 {
	if !b.contains(x, y) {
		return 0
	}
	return b.Pixels[y*b.Width+x]
}

func (b *Board) contains(x, y int) bool {
	return x >= 0 && y >= 0 && x < b.Width && y < b.Height
}
