package tanks

import (
	"slices"

	"github.com/hovershell/hovershell/sim"
)

type mine struct {
	shot
	id      uint32
	at      vector
	tripped bool
}

// layMine reports false, and lays none, on top of another.
func (m *match) layMine(t *tank) bool {
	if slices.ContainsFunc(m.mines, func(other mine) bool { return other.at.within(mineSpacing, t.at) }) {
		return false
	}
	m.mines = append(m.mines, mine{shot: shot{t.seat, &mineBlast, m.tick}, id: m.newID(), at: t.at})
	return true
}

// shootMine reports whether a shell has set off an enemy's mine.
func (m *match) shootMine(s *shell) bool {
	for i := range m.mines {
		if mine := &m.mines[i]; s.at.within(mineSize, mine.at) && m.hostile(s.owner, mine.owner) && m.armed(mine) {
			mine.tripped = true
			return true
		}
	}
	return false
}

func (m *match) armed(mine *mine) bool { return m.tick >= mine.firedAt+mineArmTime }

func (m *match) tripMines() {
	for i := range m.mines {
		mine := &m.mines[i]
		for _, t := range m.fighters {
			mine.tripped = mine.tripped || m.armed(mine) && m.exposed(t, mine, mineTrigger)
		}
		if !mine.tripped {
			continue
		}
		m.announce(explosionLife, mine.at, sim.Event{Kind: sim.Explosion, Size: mineReach, By: mine.owner})
		for _, t := range m.fighters {
			if m.exposed(t, mine, mineReach) {
				m.hits = append(m.hits, hit{shot: mine.shot, victim: t, from: angleOf(mine.at.minus(t.at))})
			}
		}
	}
	m.mines = slices.DeleteFunc(m.mines, func(mine mine) bool { return mine.tripped || m.tick >= mine.firedAt+mineLife })
}

func (m *match) exposed(t *tank, mine *mine, distance int) bool {
	return t.at.within(distance, mine.at) && m.harms(mine.owner, t) && m.inSight(mine.at, t.at)
}
