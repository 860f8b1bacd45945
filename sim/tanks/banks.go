package tanks

import "iter"

// A firingLine is a way for a shell to reach a target.
type firingLine struct {
	angle, length int
	wall          vector // where it bounces, if it does
}

// banks yields the lines of up to bankRange on which a shell bounces once, and then hits a place.
// It aims at the place's mirror image in each row and column of walls.
func (m *match) banks(from, to vector) iter.Seq[firingLine] {
	return func(yield func(firingLine) bool) {
		for _, axis := range [...]vector{{1, 0}, {0, 1}} {
			a, b := from.dot(axis), to.dot(axis)
			for face := 0; face <= (cell{m.columns, m.rows}).corner().dot(axis); face += tile {
				outwards := 1
				if face <= min(a, b) {
					outwards = -1
				} else if face <= max(a, b) {
					continue
				}
				// A shell turns back at the last step before the wall.
				mirror := face - outwards*shellSpeed/3
				way := to.plus(axis.scaled(2*(mirror-b), 1)).minus(from)
				if !way.within(bankRange, vector{}) || way.dot(axis)*outwards <= 0 {
					continue
				}
				wall := from.plus(way.scaled(mirror-a, way.dot(axis)))
				line := firingLine{angleOf(way), way.length(), wall}
				if m.isWall(wall.plus(axis.scaled(outwards*pixel, 1))) && m.rebounds(from, line.angle, to) && !yield(line) {
					return
				}
			}
		}
	}
}

func (g *grid) isWall(at vector) bool {
	return at.x < 0 || at.y < 0 || g.at(cell{at.x / tile, at.y / tile}) == wallTile
}

// rebounds flies a shell that is never fired, and reports whether it misses a place
// before its bounce and hits it after. Both have a margin, for a tank that is moving.
func (m *match) rebounds(from vector, angle int, to vector) bool {
	defer func(chipped int) { m.chipped = m.chipped[:chipped] }(len(m.chipped))
	angle = angleOf(vectorOf(directionOf(angle))) // as it reaches the turret
	s := shell{at: from.plus(polar(angle, hullHalf-1)), velocity: polar(angle, shellSpeed), bouncesLeft: 1}
	for flown := 0; flown <= bankRange && m.fly(&s); flown += shellSpeed {
		if s.bouncesLeft == 0 && s.at.within(hitRadius-bankMargin, to) {
			return true
		}
		if s.bouncesLeft > 0 && s.at.within(hitRadius+bankMargin, to) {
			break
		}
	}
	return false
}

// firingLines yields the ways to break a target from a place.
func (m *match) firingLines(from vector, t *tank) iter.Seq[firingLine] {
	if t.target.bounced {
		return m.banks(from, t.at)
	}
	return func(yield func(firingLine) bool) {
		if m.inSight(from, t.at) {
			way := t.at.minus(from)
			yield(firingLine{angle: angleOf(way), length: way.length()})
		}
	}
}

// easiestLine is the shortest, unless its wall is too close to point at.
func (m *match) easiestLine(from vector, t *tank) (best firingLine, found bool) {
	least := 0
	for line := range m.firingLines(from, t) {
		cost := line.length
		if line.wall.within(closeWall, from) {
			cost += bankRange
		}
		if !found || cost < least {
			best, found, least = line, true, cost
		}
	}
	return best, found
}
