package tanks

import "github.com/hovershell/hovershell/sim"

type hit struct {
	shot
	victim  *tank
	from    int // the angle from the victim to where it came from
	bounced bool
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
// two shots share a kill.
func (m *match) damageTanks() {
	m.random.Shuffle(len(m.hits), func(i, j int) { m.hits[i], m.hits[j] = m.hits[j], m.hits[i] })
	for _, h := range m.hits {
		victim := h.victim
		if !victim.alive() || m.shielded(victim) || m.withstands(h) {
			continue
		}
		m.tanks[h.owner].countHit(h.shot)
		victim.health, victim.flashUntil = max(0, victim.health-h.weapon.damage), m.tick+flashTime
		m.announce(hitLife, victim.at, sim.Event{Kind: sim.Hit, From: int32(h.from), Seat: victim.seat, By: h.owner})
		if !victim.alive() {
			m.destroy(victim, h.owner)
			m.credit(h)
		}
	}
}

// countHit counts a shot once, however many of its shells hit. A mine is no shot.
func (t *tank) countHit(s shot) {
	if !t.seated() || s.weapon == &mineBlast || s.firedAt == t.countedShot {
		return
	}
	t.shotsHit++
	if s.weapon.shells != 1 {
		t.countedShot = s.firedAt
	}
}

func (m *match) destroy(t *tank, by sim.Seat) {
	t.health, t.diedAt = 0, m.tick
	m.announce(explosionLife, t.at, sim.Event{Kind: sim.Explosion, Size: wreckSize, Seat: t.seat, By: by})
}

// credit gives the points for a fatal hit. Only a player's death is a kill.
func (m *match) credit(h hit) {
	shooter := &m.tanks[h.owner]
	if model := h.victim.model; model != nil {
		m.award(shooter, model.points)
		shooter.dronesDown++
		return
	}
	if shooter.seated() {
		m.award(shooter, 1)
	}
	cause := h.weapon.cause
	cause.Bounced = h.bounced
	m.kills = append(m.kills, sim.Kill{Killer: h.owner, Victim: h.victim.seat, Cause: cause})
}
