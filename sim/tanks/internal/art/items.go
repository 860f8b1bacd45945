package art

import (
	"math"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/internal/sketch"
)

// The icons of the pickups.
var (
	cross    = sketch.Union(sketch.Box(middle, 1.6, 0.52), sketch.Box(middle, 0.52, 1.6))
	chevrons = sketch.Union(sketch.Polygon(-0.75, -0.65, 0.1, 0, -0.75, 0.65), sketch.Polygon(0.05, -0.65, 0.9, 0, 0.05, 0.65))
	bolt     = sketch.Union(sketch.Polygon(0.4, -1.05, 0.1, 0.18, -0.62, 0.18), sketch.Polygon(-0.4, 1.05, -0.1, -0.18, 0.62, -0.18))
	pellets  = sketch.Union(sketch.Disc(point{X: -0.48, Y: -0.3}, 0.32), sketch.Disc(point{X: 0.48, Y: -0.3}, 0.32), sketch.Disc(point{Y: 0.52}, 0.32))
	spikes   = sketch.Union(sketch.Disc(middle, 0.5),
		sketch.Polygon(-0.75, -0.75, 0.2, -0.2, 0.75, 0.75, -0.2, 0.2), sketch.Polygon(0.75, -0.75, 0.2, 0.2, -0.75, 0.75, -0.2, -0.2))
)

func pickup(paint color, icon sketch.Shape) sim.Sheet {
	return sketch.Still(5.4, func(p pen) {
		token := sketch.Disc(middle, 1.35)
		p.Glow(token, 1.35, paint.Faded(0.45))
		p.Fill(token, paint.Mixed(sketch.Night, 0.85))
		p.Stroke(token, 0.13, paint)
		p.Fill(icon, paint.Mixed(sketch.White, 0.3))
	})
}

// mine is armed in its first frame, which shows how near it lets an enemy come.
func mine(paint color) sim.Sheet {
	return sketch.Sheet(6.4, 2, func(p pen, frame int) {
		if frame > 0 {
			p.Raise(sketch.Disc(middle, 0.6), 0.25, paint.Mixed(sketch.Night, 0.3))
			return
		}
		p.Stroke(sketch.Disc(middle, 3), 0, paint.Faded(0.3))
		p.Glow(sketch.Disc(middle, 0.3), 1.5, red.Faded(0.6))
		p.Raise(spikes.Grown(0.15), 0.25, paint)
		p.Fill(sketch.Disc(middle, 0.36), sketch.Night)
		p.Fill(sketch.Disc(middle, 0.24), red)
	})
}

func base(paint color) sim.Sheet {
	return sketch.Still(8.6, func(p pen) {
		pad := sketch.Disc(middle, 3.4)
		p.Fill(pad, paint.Faded(0.14))
		p.Neon(pad, 0.15, 0.85, paint)
		for i := range 8 {
			p.Turned(float64(i)*math.Pi/4).Fill(sketch.Polygon(3, -0.3, 3, 0.3, 2.5, 0), paint.Faded(0.6))
		}
	})
}

// carrier is the ring round whoever has a flag.
func carrier(paint color) sim.Sheet {
	return sketch.Still(7.6, func(p pen) {
		p.Glow(sketch.Disc(middle, 2), 1.8, paint.Faded(0.25))
		for i := range 12 {
			p.Turned(float64(i)*math.Pi/6).Fill(sketch.Box(point{X: 3}, 0.24, 0.95), paint)
		}
	})
}

func flag(paint color) sim.Sheet {
	return sketch.Still(5.6, func(p pen) {
		pole, cloth := sketch.Line(point{X: -1.2, Y: -1.9}, point{X: -1.2, Y: 1.9}, 0.26), sketch.Polygon(-1.1, -1.9, 2, -0.9, -1.1, 0.1)
		p.Glow(sketch.Disc(point{Y: -0.7}, 0.3), 1.8, paint.Faded(0.6))
		p.Fill(sketch.Union(pole, cloth).Grown(0.1), sketch.Night)
		p.Raise(cloth, 0.22, paint)
		p.Fill(sketch.Union(pole, sketch.Disc(point{X: -1.2, Y: -2}, 0.26)), sketch.White)
	})
}

// arrival closes in on where a drone will be.
func arrival() sim.Sheet {
	const frames = 6
	return sketch.Sheet(7.6, frames, func(p pen, frame int) {
		near := float64(frame) / (frames - 1)
		p.Glow(sketch.Disc(middle, 0.2), 2.2, sketch.Magenta.Faded(0.4+near/2))
		p.Stroke(sketch.Disc(middle, 3.6-2.1*near), 0.14, sketch.Magenta)
	})
}

func hoop() sim.Sheet {
	return sketch.Still(7, func(p pen) {
		p.Neon(sketch.Disc(middle, 2.3), 0.34, 1.1, sketch.Green)
		p.Stroke(sketch.Disc(middle, 2.3), 0.1, sketch.White)
	})
}

// bullseye has a square guard if it breaks only after a bounce.
func bullseye(paint color, guarded bool) sim.Sheet {
	return sketch.Still(6, func(p pen) {
		outer := sketch.Disc(middle, 1.75)
		if guarded {
			outer = sketch.Polygon(0, -2.1, 2.1, 0, 0, 2.1, -2.1, 0)
		}
		p.Glow(sketch.Disc(middle, 1.2), 1.8, paint.Faded(0.45))
		p.Fill(outer, paint.Mixed(sketch.Night, 0.85))
		p.Stroke(outer, 0.18, paint)
		p.Stroke(sketch.Disc(middle, 1.05), 0.18, paint)
		p.Raise(sketch.Disc(middle, 0.5), 0.2, paint)
	})
}

func nextMark() sim.Sheet {
	return sketch.Still(3, func(p pen) { p.Stroke(sketch.Disc(middle, 1.2), 0.12, grey.Faded(0.8)) })
}

func aimMark() sim.Sheet {
	return sketch.Still(3.4, func(p pen) {
		p.Neon(sketch.Disc(middle, 0.8), 0.14, 0.8, pink)
		p.Fill(sketch.Union(sketch.Box(middle, 2.6, 0.14), sketch.Box(middle, 0.14, 2.6)), pink)
	})
}
