package tanks

import "slices"

// A beam is a harmless line while it charges. It keeps its direction, but moves
// with its tank.
type beam struct {
	shot
	id            uint32
	source        *tank
	sourceID      uint32
	at            vector
	angle, length int
}

func (b *beam) strikesAt() int { return b.firedAt + b.weapon.warning }

func (m *match) charge(t *tank, fired shot, angle int) {
	b := beam{shot: fired, id: m.newID(), source: t, sourceID: t.id, angle: angle & (fullTurn - 1)}
	t.chargedAt = b.strikesAt()
	m.beams = append(m.beams, b)
}

func (m *match) shineBeams() {
	m.beams = slices.DeleteFunc(m.beams, func(b beam) bool {
		orphaned := !b.source.alive() || b.source.id != b.sourceID
		return m.tick > b.strikesAt()+beamGlow || m.tick <= b.strikesAt() && orphaned
	})
	for i := range m.beams {
		b := &m.beams[i]
		if m.tick > b.strikesAt() {
			continue
		}
		b.at, b.length = b.source.at, m.toWall(b.source.at, b.angle)
		if m.tick < b.strikesAt() {
			continue
		}
		for _, t := range m.fighters {
			if m.harms(b.owner, t) && b.passes(beamReach, t.at) {
				m.hits = append(m.hits, hit{shot: b.shot, victim: t, from: (b.angle + fullTurn/2) % fullTurn})
			}
		}
	}
}

// passes reports whether the beam comes within a distance of a point.
func (b *beam) passes(distance int, at vector) bool {
	const unit = 1024
	way, gap := polar(b.angle, unit), at.minus(b.at)
	along := way.dot(gap) / unit
	return along >= 0 && along <= b.length && abs(way.cross(gap))/unit <= distance
}

// toWall measures the way to the first wall, through any cover.
func (g *grid) toWall(from vector, angle int) (length int) {
	const unit, stride = 1024, pixel / 2
	way := polar(angle, unit)
	for ; ; length += stride {
		at := from.plus(way.scaled(length+stride, unit))
		if at.x < 0 || at.y < 0 || g.at(cell{at.x / tile, at.y / tile}) == wallTile {
			return length
		}
	}
}
