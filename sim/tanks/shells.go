package tanks

import "github.com/hovershell/hovershell/sim"

type gun struct {
	loadedAt int
	held     bool // the button was down last tick
	queued   bool // it went down during the reload
}

type shell struct {
	id           uint32
	owner        sim.Seat
	at, velocity vector
	firedAt      int
	bouncesLeft  int
}

type hit struct{ shooter, victim sim.Seat }

func (m *match) fire() {
	for t := range m.living {
		down := t.input.Buttons&sim.Fire != 0
		if down && !t.held {
			t.queued, t.activeAt = true, m.tick
		}
		t.held = down
		if m.tick < t.loadedAt || !down && !t.queued || t.swinging() {
			continue
		}
		t.queued = false
		t.loadedAt = m.tick + m.reloadTimeOf(t)
		// The shell starts inside the hull, which is never inside a wall.
		m.shells = append(m.shells, shell{
			id: m.newID(), owner: t.seat, firedAt: m.tick, bouncesLeft: bounces,
			at: t.at.plus(polar(t.aim, hullHalf-1)), velocity: polar(t.aim, shellSpeed),
		})
	}
}

func (m *match) reloadTimeOf(t *tank) int {
	if m.rapid(t) {
		return rapidReloadTime
	}
	return reloadTime
}

// flyShells only notes what is hit. The damage comes once all have flown.
func (m *match) flyShells() {
	m.hits, m.owed, m.chipped = append(m.hits[:0], m.owed...), nil, m.chipped[:0]
	flying := m.shells[:0]
	for _, s := range m.shells {
		if m.tick-s.firedAt < shellLife && m.fly(&s) && !m.strike(&s) {
			flying = append(flying, s)
		}
	}
	m.shells = flying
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
	for t := range m.living {
		if !s.at.within(hitRadius, t.at) || !m.hostile(s.owner, t.seat) {
			continue
		}
		if nearest == nil || s.at.minus(t.at).length() < s.at.minus(nearest.at).length() {
			nearest = t
		}
	}
	if nearest != nil && !m.shielded(nearest) {
		m.hits = append(m.hits, hit{s.owner, nearest.seat})
	}
	return nearest != nil
}

func (m *match) damageCover() {
	for _, c := range m.chipped {
		m.chip(c)
		m.paintTile(c)
	}
	if len(m.chipped) > 0 {
		m.terrain = string(m.tiles)
	}
}

// damageTanks lands the hits in random order, so that no seat is favoured when
// two shells share a kill.
func (m *match) damageTanks() {
	m.kills = m.kills[:0]
	m.random.Shuffle(len(m.hits), func(i, j int) { m.hits[i], m.hits[j] = m.hits[j], m.hits[i] })
	for _, h := range m.hits {
		victim := &m.tanks[h.victim]
		if !victim.alive() {
			continue
		}
		victim.health--
		victim.flashUntil = m.tick + flashTime
		if !victim.alive() {
			victim.diedAt = m.tick
			m.tanks[h.shooter].points++
			m.kills = append(m.kills, sim.Kill{Killer: h.shooter, Victim: h.victim})
		}
	}
}
