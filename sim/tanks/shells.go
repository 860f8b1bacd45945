package tanks

type shell struct {
	shot
	id           uint32
	at, velocity vector
	bouncesLeft  int
}

// launch starts a shell inside the hull, which is never inside a wall.
func (m *match) launch(t *tank, fired shot, angle int) {
	m.shells = append(m.shells, shell{
		shot: fired, id: m.newID(), bouncesLeft: fired.weapon.bounces,
		at: t.at.plus(polar(angle, hullHalf-1)), velocity: polar(angle, shellSpeed),
	})
}

// flyShells only notes what is hit. The damage comes once all have flown.
func (m *match) flyShells() {
	kept := 0
	for i := range m.shells {
		s := &m.shells[i]
		if m.tick-s.firedAt >= s.weapon.life || !m.fly(s) || m.strike(s) || m.shootMine(s) {
			continue
		}
		if kept != i {
			m.shells[kept] = *s
		}
		kept++
	}
	m.shells = m.shells[:kept]
}

// fly moves or bounces a shell, and reports whether it is still whole.
func (m *match) fly(s *shell) bool {
	next := s.at.plus(s.velocity)
	impact, blocked := m.trace(s.at, next)
	switch {
	case !blocked:
		s.at = next
		return true
	case isCover(m.at(impact.cell)):
		m.chipped = append(m.chipped, impact.cell)
		return false
	case impact.sideways:
		s.velocity.x = -s.velocity.x
	default:
		s.velocity.y = -s.velocity.y
	}
	s.bouncesLeft--
	return s.bouncesLeft >= 0
}

// strike reports whether a shell has reached an enemy, and notes the nearest.
func (m *match) strike(s *shell) bool {
	var nearest *tank
	for _, t := range m.fighters {
		if !s.at.within(hitRadius, t.at) || !m.harms(s.owner, t) {
			continue
		}
		if nearest == nil || s.at.minus(t.at).length() < s.at.minus(nearest.at).length() {
			nearest = t
		}
	}
	if nearest != nil {
		m.hits = append(m.hits, s.hitOn(nearest))
	}
	return nearest != nil
}

func (s *shell) hitOn(victim *tank) hit {
	return hit{shot: s.shot, victim: victim, from: angleOf(vector{}.minus(s.velocity)), bounced: s.bouncesLeft < s.weapon.bounces}
}
