package art

import (
	"math"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/internal/sketch"
)

const (
	// rayPiece is the length of the sprites that a beam is made of.
	rayPiece  = 6.0
	rayAngles = 36
)

func shell(paint color) sim.Sheet {
	return sketch.Turning(4, 16, func(p pen) {
		p.Glow(sketch.Disc(middle, 0.2), 1.6, paint.Faded(0.8))
		p.Fill(sketch.Polygon(0, -0.32, 0, 0.32, -2, 0), paint)
		p.Fill(sketch.Disc(middle, 0.3), sketch.White)
	})
}

func ray(draw func(pen)) sim.Sheet {
	return sketch.Sheet(rayPiece+0.8, rayAngles, func(p pen, frame int) { draw(p.Turned(math.Pi * float64(frame) / rayAngles)) })
}

func warning() sim.Sheet {
	return ray(func(p pen) {
		for i := range 4 {
			p.Fill(sketch.Box(point{X: (float64(i) - 1.5) * rayPiece / 4}, 0.7, 0.18), pink)
		}
	})
}

func beam() sim.Sheet {
	return ray(func(p pen) {
		p.Fill(sketch.Box(middle, rayPiece+0.2, 1.1), sketch.Cyan)
		p.Fill(sketch.Box(middle, rayPiece+0.5, 0.5), sketch.White)
	})
}

// animation draws each frame with how far through it is, from above 0 to below 1.
func animation(side float64, frames int, draw func(p pen, age float64)) sim.Sheet {
	return sketch.Sheet(side, frames, func(p pen, frame int) { draw(p, (float64(frame)+0.5)/float64(frames)) })
}

// uneven returns a number from 0 to 1 that is far from those for the neighbouring counts.
func uneven(count int) float64 { return math.Mod(float64(count)*math.Phi, 1) }

func throwSparks(p pen, count int, reach, age float64) {
	for i := range count {
		angle, far := (float64(i)+uneven(i)/2)*2*math.Pi/float64(count), reach*math.Sqrt(age)*(0.65+0.35*uneven(3*i))
		spark := sketch.Line(sketch.Polar(angle, far*(0.6+0.35*age)), sketch.Polar(angle, far), 0.2)
		p.Fill(spark, sketch.White.Mixed(sketch.Amber, 0.4+age).Faded(2.2-2*age))
	}
}

func sparks() sim.Sheet {
	return animation(4.6, 4, func(p pen, age float64) {
		p.Glow(sketch.Disc(middle, 0.2), 1.6, sketch.Amber.Faded(1-age))
		throwSparks(p, 7, 2.2, age)
	})
}

func ripple() sim.Sheet {
	return animation(7.4, 5, func(p pen, age float64) {
		p.Stroke(sketch.Disc(middle, 1.4+2.3*age), 0.2, sketch.Steel.Faded(1.1-age))
	})
}

// blast swells, cools from the outside, and breaks up behind a shock wave.
func blast() sim.Sheet {
	return animation(11, 6, func(p pen, age float64) {
		swell := math.Sqrt(age)
		p.Glow(sketch.Disc(middle, 1), 4.4, sketch.Flame.Faded(0.85*(1-age)))
		p.Stroke(sketch.Disc(middle, 1.5+3.9*swell), 0.14, sketch.Amber.Faded(0.9-age))
		for layer, heat := range []color{sketch.RGB(0xd8341c), sketch.Flame, sketch.Amber, sketch.RGB(0xfff6d8)} {
			var puffs []sketch.Shape
			for i := range 7 {
				radius := (1.25 + 0.5*uneven(i)) * (1.15 - age*age - float64(layer)*(0.12+0.22*age))
				if radius > 0.1 {
					puffs = append(puffs, sketch.Disc(sketch.Polar(float64(i)*0.9, swell*(1.3+1.7*uneven(3*i))*(1-0.12*float64(layer))), radius))
				}
			}
			p.Glow(sketch.Union(puffs...), 0.4, heat.Faded(2-1.7*age))
		}
		throwSparks(p, 11, 5.3, 0.4+0.6*age)
	})
}
