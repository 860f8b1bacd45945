package tanks

import (
	"math"

	"github.com/hovershell/hovershell/sim"
)

// A node is a tile corner. A tank fits on one whose four tiles are floor, and
// wherever a tank is, the nearest node is such a one.
type node int16

const (
	nodeColumns = maxColumns + 1
	nodeCount   = nodeColumns * (maxRows + 1)
	unreachable = math.MaxUint16
)

func nodeAt(v vector) node {
	return node((v.y+tile/2)/tile*nodeColumns + (v.x+tile/2)/tile)
}

func (n node) position() vector {
	return cell{int(n % nodeColumns), int(n / nodeColumns)}.corner()
}

// passableNodes marks the nodes where a tank fits.
type passableNodes [nodeCount]bool

func (r *passableNodes) update(g *grid) {
	for row := 1; row < g.rows; row++ {
		for column := 1; column < g.columns; column++ {
			at := cell{column, row}.corner()
			r[nodeAt(at)] = !g.blocks(at.x, at.y)
		}
	}
}

// A field is the number of steps from every node to one goal. All the bots that
// go there share it.
type field struct {
	steps [nodeCount]uint16
	goal  node
	// When it was flooded, and on what.
	tick    int
	terrain string
}

func (f *field) flood(r *passableNodes, goal node) {
	for n := range f.steps {
		f.steps[n] = unreachable
	}
	var queue [nodeCount]node
	f.goal, f.steps[goal], queue[0] = goal, 0, goal
	for head, tail := 0, 1; head < tail; head++ {
		here := queue[head]
		for _, next := range [...]node{here - 1, here + 1, here - nodeColumns, here + nodeColumns} {
			if r[next] && f.steps[next] == unreachable {
				f.steps[next] = f.steps[here] + 1
				queue[tail] = next
				tail++
			}
		}
	}
}

// A navigator keeps fields true to the terrain.
type navigator struct {
	passable passableNodes
	surveyed string // the terrain that passable was made from
}

// route brings a field up to date. One whose goal has moved is good enough for
// half a second.
func (n *navigator) route(m *match, f *field, goal vector) *field {
	if n.surveyed != m.terrain {
		n.surveyed = m.terrain
		n.passable.update(&m.grid)
	}
	if f.terrain != m.terrain || f.goal != nodeAt(goal) && m.tick-f.tick >= second/2 {
		f.flood(&n.passable, nodeAt(goal))
		f.terrain, f.tick = m.terrain, m.tick
	}
	return f
}

func (f *field) course(from vector, g *grid) sim.Direction {
	return directionOf(angleOf(f.waypoint(from, g).minus(from)))
}

// waypoint returns the place to drive at from a position: as far down the field
// as a straight run allows.
func (f *field) waypoint(from vector, g *grid) vector {
	const lookAhead = 3
	here := f.downhill(nodeAt(from))
	for range lookAhead {
		next := f.downhill(here)
		if !g.drivable(from, next.position()) {
			break
		}
		here = next
	}
	return here.position()
}

// downhill returns the neighbour nearest to the goal, going diagonally where
// both ways round are open.
func (f *field) downhill(from node) node {
	best := from
	for _, across := range [...]node{-1, 1} {
		for _, down := range [...]node{-nodeColumns, nodeColumns} {
			for _, next := range [...]node{from + across, from + down} {
				if f.steps[next] < f.steps[best] {
					best = next
				}
			}
			open := f.steps[from+across] != unreachable && f.steps[from+down] != unreachable
			if next := from + across + down; open && f.steps[next] < f.steps[best] {
				best = next
			}
		}
	}
	return best
}

// drivable reports whether a hull can go straight from one place to another.
func (g *grid) drivable(from, to vector) bool {
	way := to.minus(from)
	samples := max(abs(way.x), abs(way.y))/pixel + 1
	for i := 1; i <= samples; i++ {
		if at := from.plus(way.scaled(i, samples)); g.blocks(at.x, at.y) {
			return false
		}
	}
	return true
}
