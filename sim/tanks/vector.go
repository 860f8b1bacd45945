package tanks

import (
	"math/bits"

	"github.com/hovershell/hovershell/sim"
)

type vector struct{ x, y int }

func vectorOf(d sim.Direction) vector { return vector{int(d.X), int(d.Y)} }

func directionOf(angle int) sim.Direction {
	v := polar(angle, 1024)
	return sim.Direction{X: int16(v.x), Y: int16(v.y)}
}

func (v vector) plus(w vector) vector  { return vector{v.x + w.x, v.y + w.y} }
func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y} }
func (v vector) dot(w vector) int      { return v.x*w.x + v.y*w.y }

// cross is positive when w points clockwise of v.
func (v vector) cross(w vector) int { return v.x*w.y - v.y*w.x }

func (v vector) scaled(times, over int) vector {
	return vector{v.x * times / over, v.y * times / over}
}

func (v vector) within(distance int, of vector) bool {
	gap := v.minus(of)
	return gap.dot(gap) <= distance*distance
}

// length rounds down. It is Newton's method, from a power of two above the root.
func (v vector) length() int {
	square := v.dot(v)
	root := 1 << ((bits.Len(uint(square)) + 1) / 2)
	for root*root > square {
		root = (root + square/root) / 2
	}
	return root
}

func abs(n int) int { return max(n, -n) }
