package art

import (
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/internal/sketch"
)

const (
	hullAngles, turretAngles = 24, 48
	mostHealth               = 5
)

// hull has fins on the red team, so that the sides differ in more than colour.
func hull(paint color, finned bool) sim.Sheet {
	body := sketch.Mirrored(1.7, 0.3, 0.6, 0.95, -1.05, 0.95, -1.35, 0.55)
	return sketch.Turning(6, hullAngles, func(p pen) {
		p.Glow(sketch.Disc(middle, 0.9), 2.1, paint.Faded(0.62))
		for _, side := range [...]float64{-1, 1} {
			if finned {
				p.Fill(sketch.Polygon(-0.2, side*1.38, -1.8, side*2, -1.3, side*1.1), paint)
			}
			pod := sketch.Polygon(1.1, side*1.05, 0.5, side*1.45, -1.45, side*1.45, -1.45, side*0.8, 0.5, side*0.8)
			p.Fill(sketch.Disc(point{X: -1.5, Y: side * 1.12}, 0.3), sketch.White)
			p.Fill(pod, paint.Mixed(sketch.Night, 0.42))
		}
		p.Raise(body, 0.3, paint)
	})
}

func drone(body sketch.Shape) sim.Sheet {
	return sketch.Turning(5.6, hullAngles, func(p pen) {
		p.Glow(sketch.Disc(middle, 0.6), 2.3, sketch.Magenta.Faded(0.6))
		p.Raise(body, 0.35, sketch.Magenta)
		p.Fill(body.Grown(-0.5), sketch.Magenta.Mixed(sketch.Night, 0.7))
		p.Fill(sketch.Disc(point{X: -0.2}, 0.25), sketch.White)
	})
}

// turret has a barrel at each angle. It is steel, so that all the seats share its sheet.
func turret(gun color, length float64, barrels ...float64) sim.Sheet {
	dome := sketch.Disc(middle, 0.6)
	return sketch.Turning(2*length+0.8, turretAngles, func(p pen) {
		for _, angle := range barrels {
			barrel := sketch.Box(point{X: length / 2}, length, 0.32)
			p.Turned(angle).Fill(barrel.Grown(max(0.08, p.Hair())), sketch.Night)
			p.Turned(angle).Fill(barrel, gun)
		}
		p.Fill(dome.Grown(max(0.08, p.Hair())), sketch.Night)
		p.Raise(dome, 0.22, sketch.RGB(0x33435f))
		p.Fill(sketch.Disc(middle, 0.2), gun)
	})
}

func exhaust() sim.Sheet {
	return sketch.Turning(5, 16, func(p pen) {
		for _, side := range [...]float64{-0.95, 0.95} {
			p.Fill(sketch.Polygon(1.9, side, 0.9, side+0.5, -2.2, side, 0.9, side-0.5), sketch.Flame.Faded(0.75))
			p.Fill(sketch.Polygon(1.8, side, 1, side+0.28, -0.7, side, 1, side-0.28), sketch.Amber.Mixed(sketch.White, 0.6))
		}
	})
}

func flash() sim.Sheet {
	return sketch.Still(5.2, func(p pen) { p.Glow(sketch.Disc(middle, 0.9), 1.7, sketch.White.Faded(0.85)) })
}

func shield() sim.Sheet {
	return sketch.Still(6.2, func(p pen) {
		bubble := sketch.Disc(middle, 2.3)
		p.Fill(bubble, sketch.Cyan.Faded(0.12))
		p.Neon(bubble, 0.12, 0.75, sketch.Cyan)
		p.Fill(sketch.Line(point{X: -1.6, Y: -1}, point{X: -1.05, Y: -1.58}, 0.2), sketch.White.Faded(0.8))
	})
}

func charge() sim.Sheet {
	return sketch.Still(3.4, func(p pen) {
		p.Glow(sketch.Disc(middle, 0.3), 1.4, sketch.Cyan)
		p.Fill(sketch.Disc(middle, 0.35), sketch.White)
	})
}

// health has a frame for each full health and each part of it.
func health() sim.Sheet {
	const width = 3
	return sketch.Sheet(width+0.4, mostHealth*mostHealth, func(p pen, frame int) {
		full, left := frame/mostHealth+1, frame%mostHealth
		if left >= full {
			return
		}
		p.Fill(sketch.Box(middle, width+0.2, 0.6), sketch.Night.Faded(0.8))
		for i := range full {
			pip := sketch.Green
			switch {
			case i >= left:
				pip = grey.Faded(0.3)
			case left == 1:
				pip = red
			}
			step := width / float64(full)
			p.Fill(sketch.Box(point{X: (float64(i)+0.5)*step - width/2.0}, step-0.18, 0.32), pip)
		}
	})
}
