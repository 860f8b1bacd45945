package hud

import (
	"image"
	"math"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// markers returns the sprites that show players their own piece.
func (v *View) markers(display *screen.Display) []screen.Sprite {
	v.sprites = v.sprites[:0]
	score, board := &v.frame.Scores[v.seat], &v.frame.Board
	if v.seat == sim.Nobody || !score.Alive || !image.Pt(score.X, score.Y).In(image.Rect(0, 0, board.Width, board.Height)) {
		return v.sprites
	}
	look, at := display.Look(), v.layout.place.CellOf(score.X, score.Y)
	white, black := canvas.Bright.Ink(look.Depth), canvas.Night.Ink(look.Depth)
	mark := screen.Cell{Rune: '@', Style: screen.Style{FG: black, BG: white}}
	switch {
	case look.Depth == screen.NoColor:
		mark.FG = screen.Reverse
	case v.layout.place.Scale == 1 && !look.ASCII && v.pieceIsThin():
		// A whole cell would hide the pixel beside the piece, which may be an apple.
		mark = screen.Cell{Rune: [...]rune{'▀', '▄'}[score.Y%2], Style: screen.Style{FG: white, BG: display.PixelInk(score.X, score.Y^1)}}
	case v.layout.place.Scale%2 == 0:
		// The middle of the pixel is between two cells.
		v.sprites = append(v.sprites, screen.Sprite{At: at.Sub(image.Pt(1, 0)), Cell: mark})
	}
	v.sprites = append(v.sprites, screen.Sprite{At: at, Cell: mark})
	if v.now.Before(v.pointUntil) {
		v.addPointer(at, screen.Style{FG: white | screen.Bold, BG: black})
	}
	return v.sprites
}

// pieceIsThin reports whether the player's piece is a line and not a body.
func (v *View) pieceIsThin() bool {
	score, board := &v.frame.Scores[v.seat], &v.frame.Board
	middle, solid := board.At(score.X, score.Y), 0
	for i := range 9 {
		if pixel := board.At(score.X-1+i%3, score.Y-1+i/3); pixel == middle || board.Palette[pixel].Owner == v.seat {
			solid++
		}
	}
	return solid < 6
}

// addPointer writes YOU beside a cell, on the side that has more room.
func (v *View) addPointer(at image.Point, style screen.Style) {
	board, gap := v.layout.board, 3*v.layout.place.Scale
	word := [...]rune{'◄', 'Y', 'O', 'U'}
	if at.X < board.Min.X+board.Dx()/2 {
		at.X += gap
	} else {
		word = [...]rune{'Y', 'O', 'U', '►'}
		at.X -= gap + len(word) - 1
	}
	for i, r := range word {
		v.sprites = append(v.sprites, screen.Sprite{At: at.Add(image.Pt(i, 0)), Cell: screen.Cell{Rune: r, Style: style}})
	}
}

// AimAt returns the direction from the player's piece to a cell of the screen.
func (v *View) AimAt(cell image.Point) (sim.Direction, bool) {
	if !v.fits || !v.frame.Scores[v.seat].Alive {
		return sim.Direction{}, false
	}
	score := &v.frame.Scores[v.seat]
	by := cell.Sub(v.layout.place.CellOf(score.X, score.Y))
	limit := func(n int) int16 { return int16(min(max(n, math.MinInt16), math.MaxInt16)) }
	return sim.Direction{X: limit(by.X), Y: limit(2 * by.Y)}, by != image.Point{}
}
