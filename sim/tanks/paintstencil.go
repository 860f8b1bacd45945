package tanks

// A shape says whether it holds a point, which is so far ahead of its middle
// and so far to either side. It lies within shapeReach.
type shape func(ahead, aside int) bool

// A stroke is a row of dots, with both its ends, counted from a shape's middle.
type stroke struct{ y, left, right int }

const (
	headings   = 8
	mostDetail = 8 // dots along a tile
)

// stencils are a shape at each size and heading, since testing each dot on each
// tick would be most of the painting.
type stencils struct {
	holds   shape
	strokes [mostDetail + 1][headings][]stroke
}

func newStencils(holds shape) *stencils {
	s := &stencils{holds: holds}
	for perTile := tilePixels + 1; perTile <= mostDetail; perTile++ {
		for heading := range headings {
			s.strokes[perTile][heading] = s.trace(perTile, heading)
		}
	}
	return s
}

func (s *stencils) trace(perTile, heading int) (strokes []stroke) {
	way, n := polar(heading*fullTurn/headings, tile), brush{perTile: perTile}.dots(shapeReach)
	for y := -n; y <= n; y++ {
		for x, inside := -n, false; x <= n; x++ {
			d, was := vector{x, y}, inside
			if inside = s.holds(d.dot(way)/perTile, abs(way.cross(d))/perTile); inside && was {
				strokes[len(strokes)-1].right = x
			} else if inside {
				strokes = append(strokes, stroke{y, x, x})
			}
		}
	}
	return strokes
}

// fill paints a shape, turned to the heading that is nearest to an angle.
func (b brush) fill(s *stencils, at vector, angle int32, ink uint8) {
	centre, heading := b.dotOf(at), nearest(angle&(fullTurn-1), headings)/(fullTurn/headings)
	var strokes []stroke
	if b.perTile <= mostDetail {
		strokes = s.strokes[b.perTile][heading]
	} else {
		strokes = s.trace(b.perTile, heading)
	}
	for _, stroke := range strokes {
		b.span(centre.y+stroke.y, centre.x+stroke.left, centre.x+stroke.right, ink)
	}
}
