package hud

import (
	"image"
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A viewKey is one way to see a room. All who have the same one share a picture,
// and the bytes that draw it.
type viewKey struct {
	look  screen.Look
	zoom  zoom
	named bool
	// images means that only the letters are drawn, over a game's sprites.
	images bool
}

// picture is painted once a frame for each size, and lettered once for each sight.
func (s viewKey) picture(frame *room.Frame) *screen.Picture {
	return room.Refilled(frame, s, func(p *screen.Picture) {
		p.Board, p.Letters = frame.Board, p.Letters[:0]
		if s.images {
			p.Board = screen.ClearBoard(s.zoom.cells(image.Pt(p.Width, p.Height)))
		} else if s.zoom.detailed {
			p.Board = *room.Refilled(frame, s.zoom, func(b *sim.Board) { paintDetail(b, frame.Room.Game, &frame.Scene, s.zoom.halves) })
		}
		pen := pen{viewKey: s, Picture: p, frame: frame}
		pen.labels()
		pen.numbers()
		pen.captions()
		if s.named {
			pen.names()
		}
		pen.collected()
	})
}

// placeOf returns where a player's piece is, in the units of a [sim.Entity]. A
// score has only the pixel, so detail needs the entity that is there.
func (z zoom) placeOf(scene *sim.Scene, seat sim.Seat) image.Point {
	pixel := image.Pt(scene.Scores[seat].X, scene.Scores[seat].Y)
	for i := 0; z.detailed && i < len(scene.Entities); i++ {
		e := &scene.Entities[i]
		if at := image.Pt(int(e.X), int(e.Y)); e.Owner == seat && at.Div(sim.Pixel) == pixel {
			return at
		}
	}
	return middleOf(pixel)
}

func middleOf(pixel image.Point) image.Point {
	return pixel.Mul(sim.Pixel).Add(image.Pt(sim.Pixel/2, sim.Pixel/2))
}

// isThin reports whether a player's piece is a line and not a body.
func isThin(scene *sim.Scene, seat sim.Seat) bool {
	score, board := &scene.Scores[seat], &scene.Board
	middle, solid := board.At(score.X, score.Y), 0
	for i := range 9 {
		if pixel := board.At(score.X-1+i%3, score.Y-1+i/3); pixel == middle || board.Palette[pixel].Owner == seat {
			solid++
		}
	}
	return solid < 6
}

// A pen writes on a picture. What is written first stays.
type pen struct {
	viewKey
	*screen.Picture
	frame *room.Frame
}

func (p pen) style(tone canvas.Tone) screen.Style {
	if p.images {
		return screen.Style{FG: tone.Ink(p.look.Depth), BG: screen.UnderImages}
	}
	return screen.Style{FG: tone.Ink(p.look.Depth), BG: canvas.Night.Ink(p.look.Depth)}
}

func (p pen) cells() image.Rectangle {
	return image.Rectangle{Max: screen.Placement{Scale: p.zoom.scale()}.Cells(p.Width, p.Height)}
}

// span returns the cells for a text that is centred on one, as far as it can be.
func (p pen) span(middle image.Point, text string) image.Rectangle {
	width := screen.Width(text)
	left := max(min(middle.X-width/2, p.cells().Max.X-width), 0)
	return image.Rect(left, middle.Y, left+width, middle.Y+1)
}

// write leaves out the letters that would hide a piece, unless it may cover them.
func (p pen) write(at image.Point, text string, style screen.Style, covers bool) {
	var buffer [2 * longestTag]screen.Sprite
	cells := p.cells()
	p.Add(slices.DeleteFunc(p.look.AppendLetters(buffer[:0], at, text, style), func(letter screen.Sprite) bool {
		return !letter.At.In(cells) || !covers && p.hasPiece(letter.At)
	}))
}

func (p pen) hasPiece(cell image.Point) bool {
	x, upper, lower := cell.X, 2*cell.Y, 2*cell.Y+1
	if scale := p.zoom.scale(); scale > 1 {
		x, upper, lower = x/scale, upper/scale, lower/scale
	}
	top, bottom := p.At(x, upper), p.At(x, lower)
	return top != 0 && !p.Palette[top].Ground || bottom != 0 && !p.Palette[bottom].Ground
}
