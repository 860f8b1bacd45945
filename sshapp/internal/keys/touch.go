package keys

import (
	"image"
	"math"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// A Touch is a tap on the board, as seen from the player's piece, in pixels.
type Touch struct {
	// Way leads to it. It is zero for a tap on the piece itself.
	Way image.Point
	// Heading is the piece's last move.
	Heading image.Point
	// Target means that something to shoot at is there.
	Target bool
}

// Tap is Press for a key that is never released, and acts as where none is reported.
func (p *Pilot) Tap(place string) bool {
	releases := p.Releases
	p.Releases = false
	defer func() { p.Releases = releases }()
	return p.Press(place, false)
}

// Touch fires at a target if the game aims, and otherwise heads for the tap. In a game
// that is not steered it presses the main button.
func (p *Pilot) Touch(t Touch) {
	has := func(kind sim.ControlKind) bool {
		return slices.ContainsFunc(p.controls, func(c sim.Control) bool { return c.Kind == kind })
	}
	switch {
	case t.Target && has(sim.Aim) || !has(sim.Drive) && !has(sim.Turn):
		if has(sim.Aim) {
			p.input.Aim, p.input.Buttons = sim.Direction{X: int16(t.Way.X), Y: int16(t.Way.Y)}, p.input.Buttons|sim.Assist
		}
		p.send(sim.Fire)
	case has(sim.Drive):
		p.input.Move = p.nearest(sim.Drive, t.Way)
	case t.Way != image.Point{}:
		p.input.Move = p.nearest(sim.Turn, sideways(t.Way, t.Heading))
	}
	p.send(0)
}

// sideways keeps the part of a way that lies across a heading, if there is one: going on needs no tap.
func sideways(way, heading image.Point) image.Point {
	switch {
	case heading.Y == 0 && heading.X != 0 && way.Y != 0:
		way.X = 0
	case heading.X == 0 && heading.Y != 0 && way.X != 0:
		way.Y = 0
	}
	return way
}

// nearest returns the direction of the control that best goes a way, or zero if none does.
func (p *Pilot) nearest(kind sim.ControlKind, way image.Point) (best sim.Direction) {
	most := 0.0
	for _, control := range p.controls {
		x, y := float64(control.Direction.X), float64(control.Direction.Y)
		if along := (x*float64(way.X) + y*float64(way.Y)) / max(math.Hypot(x, y), 1); control.Kind == kind && along > most {
			best, most = control.Direction, along
		}
	}
	return best
}
