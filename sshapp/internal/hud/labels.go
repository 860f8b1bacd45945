package hud

import (
	"image"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// labels writes the game's own.
func (p pen) labels() {
	for _, label := range p.frame.Labels {
		if p.look.Narrow(label.Text) {
			middle := p.zoom.cellOf(middleOf(image.Pt(label.X, label.Y)))
			style := labelStyle(&label, p.look.Depth)
			style.BG = p.style(canvas.Plain).BG
			p.write(p.span(middle, label.Text).Min, label.Text, style, true)
		}
	}
}

func (p pen) playing(yield func(sim.Seat) bool) {
	for seat := range p.frame.Players {
		if p.frame.Scores[seat].Alive && p.frame.Players[seat].Name != "" && !yield(sim.Seat(seat)) {
			return
		}
	}
}

func (p pen) toneOf(seat sim.Seat) canvas.Tone {
	return canvas.SeatTone(seat, p.frame.Players[seat].Team)
}

// numbers marks each piece that has room with its seat. One that the next hit
// will kill is hollow.
func (p pen) numbers() {
	for seat := range p.playing {
		if isThin(&p.frame.Scene, seat) {
			continue
		}
		score, number, style := &p.frame.Scores[seat], "0123456789"[seat:seat+1], p.style(p.toneOf(seat))
		if p.images { // on the piece, it would hide the picture
			if !p.named {
				p.write(p.zoom.cellOf(p.zoom.placeOf(&p.frame.Scene, seat).Sub(image.Pt(0, 3*sim.Pixel))), number, style, true)
			}
			continue
		}
		dying, allNumbers := score.Health == 1 && score.MaxHealth > 1, p.look.ASCII || p.look.Depth == screen.NoColor
		switch {
		case allNumbers && dying:
			number = " "
		case allNumbers:
			continue
		case !dying:
			style.FG |= screen.Reverse
		}
		p.write(p.zoom.cellOf(p.zoom.placeOf(&p.frame.Scene, seat)), number, style, true)
	}
}

// longestTag is in cells. The sidebar has the whole name.
const longestTag = 10

func (p pen) names() {
	for seat := range p.playing {
		reach := 9 * sim.Pixel / 4
		if isThin(&p.frame.Scene, seat) {
			reach = sim.Pixel
		}
		p.tag(p.zoom.placeOf(&p.frame.Scene, seat), reach, screen.Shorten(p.frame.Players[seat].Name, longestTag), p.toneOf(seat))
	}
}

// collected names what has just been picked up, which teaches what its shape means.
func (p pen) collected() {
	for i := range p.frame.Events {
		if e := &p.frame.Events[i]; e.Kind == sim.Collected {
			p.tag(image.Pt(int(e.X), int(e.Y)), 2*sim.Pixel, e.Text, canvas.Bright)
		}
	}
}

// tag writes above something of a reach, or below it if there is more room there.
func (p pen) tag(at image.Point, reach int, text string, tone canvas.Tone) {
	// It follows in steps, because moving it costs as much as writing it.
	step := 1 + p.zoom.halves/4
	if !p.zoom.detailed {
		step = 4
	}
	var best image.Rectangle
	for _, side := range [...]int{-1, 1} {
		middle := p.zoom.cellOf(at.Add(image.Pt(0, side*reach)))
		span := p.span(image.Pt(middle.X/step*step+step/2, middle.Y+side), text)
		// A passing shell hides one letter, which is not worth moving for.
		if p.isFree(span) && (best.Empty() || p.piecesIn(span)+1 < p.piecesIn(best)) {
			best = span
		}
	}
	if !best.Empty() {
		p.write(best.Min, text, p.style(tone), false)
	}
}

func (p pen) piecesIn(span image.Rectangle) (n int) {
	for x := span.Min.X; x < span.Max.X; x++ {
		if p.hasPiece(image.Pt(x, span.Min.Y)) {
			n++
		}
	}
	return n
}
