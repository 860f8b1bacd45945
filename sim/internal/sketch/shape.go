package sketch

import "math"

// A Point is in board pixels, with Y down.
type Point struct{ X, Y float64 }

// Polar returns the point at an angle, clockwise from the right in radians, and a distance.
func Polar(angle, distance float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{cos * distance, sin * distance}
}

func (p Point) minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }
func (p Point) length() float64     { return math.Sqrt(p.dot(p)) }

// A Shape knows how far each point is from its edge, which is negative inside. It lies between two corners.
type Shape struct {
	min, max Point
	distance func(Point) float64
}

// Disc is a filled circle.
func Disc(centre Point, radius float64) Shape { return Line(centre, centre, 2*radius) }

// Line has round ends.
func Line(from, to Point, width float64) Shape {
	way := to.minus(from)
	square := max(way.dot(way), 1e-9)
	return Shape{Point{min(from.X, to.X), min(from.Y, to.Y)}, Point{max(from.X, to.X), max(from.Y, to.Y)}, func(p Point) float64 {
		p = p.minus(from)
		share := clamp(p.dot(way) / square)
		return p.minus(Point{way.X * share, way.Y * share}).length()
	}}.Grown(width / 2)
}

// Box is an upright rectangle, which gets round corners if it is grown.
func Box(centre Point, width, height float64) Shape {
	return Shape{centre.minus(Point{width / 2, height / 2}), centre.minus(Point{-width / 2, -height / 2}), func(p Point) float64 {
		x, y := math.Abs(p.X-centre.X)-width/2, math.Abs(p.Y-centre.Y)-height/2
		if x > 0 && y > 0 {
			return Point{x, y}.length()
		}
		return max(x, y)
	}}
}

// Polygon takes the x and y of each corner in turn. It must be convex.
func Polygon(xy ...float64) Shape {
	type edge struct{ from, outward Point }
	corner := func(i int) Point { return Point{xy[2*i%len(xy)], xy[(2*i+1)%len(xy)]} }
	s, edges := Shape{min: corner(0), max: corner(0)}, make([]edge, len(xy)/2)
	for i := range edges {
		from := corner(i)
		way := corner(i + 1).minus(from)
		size := math.Copysign(way.length(), Point{-way.Y, way.X}.dot(corner(i+2).minus(from)))
		edges[i] = edge{from, Point{way.Y / size, -way.X / size}}
		s.include(from)
	}
	s.distance = func(p Point) float64 {
		far := math.Inf(-1)
		for _, e := range edges {
			if d := p.minus(e.from).dot(e.outward); d > far {
				far = d
			}
		}
		return far
	}
	return s
}

// Mirrored is a [Polygon] of which only the corners below the x axis are given.
func Mirrored(xy ...float64) Shape {
	for i := len(xy) - 2; i >= 0; i -= 2 {
		xy = append(xy, xy[i], -xy[i+1])
	}
	return Polygon(xy...)
}

// Union is all of some shapes.
func Union(shapes ...Shape) Shape {
	s := Shape{distance: func(p Point) float64 {
		near := math.Inf(1)
		for _, part := range shapes {
			near = min(near, part.distance(p))
		}
		return near
	}}
	for _, part := range shapes {
		s.include(part.min)
		s.include(part.max)
	}
	return s
}

func (s *Shape) include(p Point) {
	s.min, s.max = Point{min(s.min.X, p.X), min(s.min.Y, p.Y)}, Point{max(s.max.X, p.X), max(s.max.Y, p.Y)}
}

// Grown moves the edge outwards.
func (s Shape) Grown(by float64) Shape {
	return Shape{s.min.minus(Point{by, by}), s.max.minus(Point{-by, -by}), func(p Point) float64 { return s.distance(p) - by }}
}

func clamp(share float64) float64 {
	switch {
	case share < 0:
		return 0
	case share > 1:
		return 1
	}
	return share
}
