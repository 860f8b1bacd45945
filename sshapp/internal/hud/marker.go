package hud

import (
	"image"
	"math"
	"time"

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
	look, at := display.Look(), v.ownCell()
	white, black := canvas.Bright.Ink(look.Depth), canvas.Night.Ink(look.Depth)
	mark := screen.Cell{Rune: '@', Style: screen.Style{FG: white | screen.Reverse, BG: black}}
	switch {
	case look.Depth == screen.NoColor, v.images:
	case v.layout.zoom.halves == plainHalves && !look.ASCII && isThin(&v.frame.Scene, v.seat):
		// A whole cell would hide the pixel beside the piece, which may be an apple.
		cut := v.layout.shown.Min.Sub(v.layout.board.Min)
		mark = screen.Cell{Rune: [...]rune{'▀', '▄'}[score.Y%2], Style: screen.Style{FG: white, BG: display.PixelInk(score.X-cut.X, (score.Y^1)-2*cut.Y)}}
	case v.layout.place.Scale%2 == 0:
		// The middle of the pixel is between two cells.
		v.sprites = append(v.sprites, screen.Sprite{At: at.Sub(image.Pt(1, 0)), Cell: mark})
	}
	if !v.images || v.frame.Room.Game.Art.Own.Draw == nil {
		v.sprites = append(v.sprites, screen.Sprite{At: at, Cell: mark})
	}
	if v.Replay == nil && v.now.Before(v.pointUntil) {
		v.addPointer(at, screen.Style{FG: white | screen.Bold, BG: black})
	} else if v.now.Before(v.struck.until) {
		v.addHitMarker(at, look.Depth)
	}
	return v.sprites
}

func (v *View) ownCell() image.Point {
	return v.layout.zoom.cellOf(v.zoom().placeOf(&v.frame.Scene, v.seat)).Add(v.layout.board.Min)
}

// A lastHit is the last hit on the player.
type lastHit struct {
	from  int32
	until time.Time
}

// addHitMarker puts an arrow beside the player's piece, towards where the hit came from.
func (v *View) addHitMarker(at image.Point, depth screen.Depth) {
	eighth := (v.struck.from&(sim.FullTurn-1) + sim.FullTurn/16) / (sim.FullTurn / 8) % 8
	way := [...]image.Point{{4, 0}, {3, 3}, {0, 4}, {-3, 3}, {-4, 0}, {-3, -3}, {0, -4}, {3, -3}}[eighth].Mul(v.layout.zoom.halves)
	v.sprites = append(v.sprites, screen.Sprite{At: at.Add(image.Pt(way.X/2, (way.Y+way.Y/3)/5)), Cell: screen.Cell{
		Rune:  [...]rune{'→', '↘', '↓', '↙', '←', '↖', '↑', '↗'}[eighth],
		Style: screen.Style{FG: canvas.Bad.Ink(depth) | screen.Reverse, BG: canvas.Night.Ink(depth)},
	}})
}

// addPointer writes YOU beside a cell, on the side that has more room.
func (v *View) addPointer(at image.Point, style screen.Style) {
	board, gap := v.layout.shown, 3*v.layout.zoom.halves/2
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
	by := cell.Sub(v.ownCell())
	limit := func(n int) int16 { return int16(min(max(n, math.MinInt16), math.MaxInt16)) }
	return sim.Direction{X: limit(by.X), Y: limit(2 * by.Y)}, by != image.Point{}
}
