package hud

import (
	"image"
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

type captionsKey struct{}

// captions names what a few cells cannot show, such as which weapon a pickup is.
func (p pen) captions() {
	game := p.frame.Room.Game
	if game.Captions == nil || p.images {
		return
	}
	all := *room.Refilled(p.frame, captionsKey{}, func(all *[]sim.Caption) {
		*all = (*all)[:0]
		survives(game, "Captions", func() { *all = game.Captions(*all, &p.frame.Scene) })
	})
	all = all[:min(len(all), sim.MaxLabels)]
	things := make([]image.Rectangle, 0, 16)
	for _, c := range all {
		at, reach := image.Pt(int(c.X), int(c.Y)), image.Pt(int(c.Reach), int(c.Reach))
		things = append(things, image.Rectangle{p.zoom.cellOf(at.Sub(reach)), p.zoom.cellOf(at.Add(reach)).Add(image.Pt(1, 1))})
	}
	for i, c := range all {
		thing, middle := things[i], p.zoom.cellOf(image.Pt(int(c.X), int(c.Y)))
		style := screen.Style{FG: p.look.Depth.Ink(c.Color.RGB, c.Color.ANSI), BG: canvas.Night.Ink(p.look.Depth)}
		if c.Text == "" {
			p.write(image.Pt(thing.Min.X-1, middle.Y), "(", style, false)
			p.write(image.Pt(thing.Max.X, middle.Y), ")", style, false)
			continue
		}
		text := screen.Shorten(c.Text, 2*longestTag)
		if span, ok := p.roomBeside(thing, middle, text, things); ok {
			p.write(span.Min, text, style, false)
		}
	}
}

// roomBeside finds the place for a thing's caption that hides the least scenery, is least hidden, and could
// not be taken for another thing's. A passing shell hides one letter, which is not worth moving for.
func (p pen) roomBeside(thing image.Rectangle, middle image.Point, text string, things []image.Rectangle) (best image.Rectangle, ok bool) {
	const sideways, hidden, ambiguous = 3, 4, 10
	width, least := screen.Width(text), 0
	for i, span := range [...]image.Rectangle{
		p.span(image.Pt(middle.X, thing.Max.Y), text),
		p.span(image.Pt(middle.X, thing.Min.Y-1), text),
		image.Rect(thing.Max.X+1, middle.Y, thing.Max.X+1+width, middle.Y+1),
		image.Rect(thing.Min.X-1-width, middle.Y, thing.Min.X-1, middle.Y+1),
	} {
		if !p.isFree(span) {
			continue
		}
		cost := p.sceneryIn(span) + i/2*sideways + max(p.piecesIn(span)-1, 0)*hidden
		if slices.ContainsFunc(things, func(other image.Rectangle) bool { return other != thing && other.Overlaps(span.Inset(-1)) }) {
			cost += ambiguous
		}
		if cost == 0 {
			return span, true
		}
		if !ok || cost < least {
			best, least, ok = span, cost, true
		}
	}
	return best, ok
}

// isFree reports whether some cells of a row are on the board, and have no letter in or beside them.
func (p pen) isFree(span image.Rectangle) bool {
	spaced := image.Rect(span.Min.X-1, span.Min.Y, span.Max.X+1, span.Max.Y)
	return span.In(p.cells()) && !slices.ContainsFunc(p.Row(span.Min.Y), func(letter screen.Sprite) bool { return letter.At.In(spaced) })
}

func (p pen) sceneryIn(span image.Rectangle) (n int) {
	scale := p.zoom.scale()
	for x := span.Min.X; x < span.Max.X; x++ {
		if pixel := p.At(x/scale, 2*span.Min.Y/scale); pixel != 0 && p.Palette[pixel].Ground {
			n++
		}
	}
	return n
}
