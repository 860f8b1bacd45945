// Package sketch draws the built-in games' sprites: smooth shapes that are lit or glow.
//
// Edges and glows have only a few shades, since a picture with fewer colours makes a
// smaller PNG. The package knows nothing of any one game.
package sketch

import (
	"image"
	"math"
)

const (
	// glowStep is the difference in opacity between two bands of a glow.
	glowStep = 1.0 / 48
	// fineScale is the scale from which an edge needs only one shade between in and out.
	fineScale = 14
)

// light points to where the light comes from, on the screen.
var light = Point{-0.6, -0.8}

// A Pen draws on a picture, in board pixels from an origin.
type Pen struct {
	picture *image.RGBA
	scale   Point // the picture's pixels to a board pixel
	origin  Point // from the picture's corner
	ahead   Point // the pen's x axis
}

// New returns a pen at the middle of a picture that spans so many board pixels.
func New(picture *image.RGBA, width, height float64) Pen {
	size := picture.Rect.Size()
	return Pen{picture, Point{float64(size.X) / width, float64(size.Y) / height}, Point{width / 2, height / 2}, Point{1, 0}}
}

// Turned returns the pen turned clockwise, in radians. The light stays where it is.
func (p Pen) Turned(angle float64) Pen {
	p.ahead = p.turn(Polar(angle, 1))
	return p
}

func (p Pen) turn(q Point) Point {
	return Point{q.X*p.ahead.X - q.Y*p.ahead.Y, q.X*p.ahead.Y + q.Y*p.ahead.X}
}

// Hair is the width of one of the picture's pixels.
func (p Pen) Hair() float64 { return 1 / min(p.scale.X, p.scale.Y) }

// cover is the share of a pixel that is inside an edge, from its distance.
func (p Pen) cover(distance float64) float64 {
	shades := 3.0
	if p.scale.X >= fineScale {
		shades = 2
	}
	return float64(int(clamp(0.5-distance*p.scale.X)*shades+0.5)) / shades
}

// Fill paints a shape.
func (p Pen) Fill(s Shape, c Color) {
	p.paint(s, 0, func(_ Point, distance float64) Color { return c.Faded(p.cover(distance)) })
}

// Stroke paints a shape's edge, at least a hair wide.
func (p Pen) Stroke(s Shape, width float64, c Color) {
	half := max(width, p.Hair()) / 2
	p.paint(s, half, func(_ Point, distance float64) Color { return c.Faded(p.cover(math.Abs(distance) - half)) })
}

// Glow paints a shape, and light that fades to nothing at a distance from it.
func (p Pen) Glow(s Shape, reach float64, c Color) {
	p.paint(s, reach, func(_ Point, distance float64) Color { return faint(c, distance/reach) })
}

// Neon paints a shape's edge as a tube that glows to both sides.
func (p Pen) Neon(s Shape, width, reach float64, c Color) {
	p.paint(s, reach, func(_ Point, distance float64) Color { return faint(c.Faded(0.45), math.Abs(distance)/reach) })
	p.Stroke(s, width, c)
}

func faint(c Color, far float64) Color {
	near := clamp(1 - far)
	c.A = float64(int(c.A*near*near/glowStep+0.5)) * glowStep
	return c
}

// Raise paints a shape with sloping sides of a width, which are bright where they face the light.
func (p Pen) Raise(s Shape, slope float64, c Color) {
	const step = 1e-3
	p.paint(s, 0, func(at Point, distance float64) Color {
		if distance < -slope {
			return c
		}
		outward := Point{s.distance(Point{at.X + step, at.Y}) - distance, s.distance(Point{at.X, at.Y + step}) - distance}
		lit := math.Round(p.turn(outward).dot(light)/step*2) / 2
		return c.Mixed(White, lit*0.6).Mixed(Night, -lit*0.55).Faded(p.cover(distance))
	})
}

// paint lays a colour over each pixel that is within reach of a shape.
func (p Pen) paint(s Shape, reach float64, shade func(at Point, distance float64) Color) {
	reach += p.Hair()
	var area image.Rectangle
	for _, x := range [...]float64{s.min.X - reach, s.max.X + reach} {
		for _, y := range [...]float64{s.min.Y - reach, s.max.Y + reach} {
			at := p.turn(Point{x, y})
			corner := image.Pt(int((p.origin.X+at.X)*p.scale.X), int((p.origin.Y+at.Y)*p.scale.Y))
			area = area.Union(image.Rectangle{corner, corner.Add(image.Pt(1, 1))})
		}
	}
	area = area.Intersect(p.picture.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			at := Point{(float64(x) + 0.5) / p.scale.X, (float64(y) + 0.5) / p.scale.Y}.minus(p.origin)
			at = Point{at.dot(p.ahead), at.dot(Point{-p.ahead.Y, p.ahead.X})}
			distance := s.distance(at)
			if distance > reach {
				x += int(min((distance-reach)*p.scale.X, float64(area.Dx()))) // nothing is nearer than that
				continue
			}
			if c := shade(at, distance); c.A > 0 {
				pixel := p.picture.Pix[p.picture.PixOffset(x, y):][:4]
				for i, part := range [...]float64{c.R, c.G, c.B, 1} {
					pixel[i] = uint8(part*c.A*0xff + float64(pixel[i])*(1-c.A) + 0.5)
				}
			}
		}
	}
}
