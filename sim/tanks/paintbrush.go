package tanks

import "github.com/hovershell/hovershell/sim"

// A brush paints lengths of the arena on a board. The board's own pixels are
// called dots here, since a detailed board has several to a pixel.
type brush struct {
	*sim.Board
	perTile int // dots along a tile
}

func (b brush) detailed() bool { return b.perTile > tilePixels }

func (b brush) dotOf(at vector) vector { return at.scaled(b.perTile, tile) }

// dots rounds a length to the nearest count of them.
func (b brush) dots(length int) int {
	if length < 0 {
		return -b.dots(-length)
	}
	return (length*b.perTile + tile/2) / tile
}

// dot paints at an offset from a place. Both are rounded, so that a shape made
// of dots stays the same as it moves.
func (b brush) dot(at, offset vector, ink uint8) {
	centre := b.dotOf(at)
	b.Set(centre.x+b.dots(offset.x), centre.y+b.dots(offset.y), ink)
}

// ray paints a dot at each step along an angle, from one distance to another.
func (b brush) ray(at vector, angle, from, to, step int, ink uint8) {
	for distance := from; distance <= to; distance += step {
		b.dot(at, polar(angle, distance), ink)
	}
}

// line is a ray with no gaps, and one dot thick.
func (b brush) line(at vector, angle, from, to int, ink uint8) {
	way := polar(angle, tile)
	b.ray(at, angle, from, to, tile*tile/max(abs(way.x), abs(way.y))/b.perTile, ink)
}

// span paints a row of dots, with both its ends.
func (b brush) span(y, left, right int, ink uint8) {
	if left, right = max(left, 0), min(right, b.Width-1); y >= 0 && y < b.Height && left <= right {
		row := b.Pixels[y*b.Width+left:][:right-left+1]
		for x := range row {
			row[x] = ink
		}
	}
}

// ring paints what lies between two distances.
func (b brush) ring(at vector, inner, outer int, ink uint8) {
	square := func(x, y int) int {
		length := vector{x, y}.scaled(tile, b.perTile)
		return length.dot(length)
	}
	centre, n := b.dotOf(at), b.dots(outer)
	// Both edges draw in, as the rows leave the middle.
	for y, near, far := 0, n+1, n; y <= n; y++ {
		for far >= 0 && square(far, y) > outer*outer {
			far--
		}
		for near > 0 && square(near-1, y) >= inner*inner {
			near--
		}
		for _, row := range [...]int{centre.y - y, centre.y + y} {
			b.span(row, centre.x-far, centre.x-near, ink)
			b.span(row, centre.x+near, centre.x+far, ink)
		}
	}
}

// A sprite is a square of pixels, of odd side, in which '#' is painted.
type sprite []string

func (b brush) stamp(s sprite, at vector, ink uint8) {
	centre, n := b.dotOf(at), len(s)*b.perTile/tilePixels/2
	// Rounding away from the middle keeps a sprite symmetrical at any size.
	index := func(dots int) int {
		pixels := min((2*tilePixels*abs(dots)+b.perTile-1)/(2*b.perTile), len(s)/2)
		return len(s)/2 + pixels*max(min(dots, 1), -1)
	}
	for y := -n; y <= n; y++ {
		row := s[index(y)]
		for x := -n; x <= n; x++ {
			if row[index(x)] == '#' {
				b.Set(centre.x+x, centre.y+y, ink)
			}
		}
	}
}

// nearest rounds an angle to one of so many, so that a slow turn changes few dots.
func nearest(angle int32, count int) int {
	step := fullTurn / count
	return (int(angle) + step/2) / step % count * step
}
