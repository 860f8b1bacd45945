package tanks

import (
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// An incomingHit is a hit that a tank had coming, and the player behind it.
type incomingHit struct {
	hit
	player int
}

// Save implements [sim.Restorer]. The tank comes back where it was and as hurt as
// it was, with no shield or flag, and takes the shells that it left to avoid.
func (m *match) Save(seat sim.Seat) func(sim.Seat) {
	saved, incoming := m.tanks[seat], m.incomingHits(&m.tanks[seat])
	return func(seat sim.Seat) {
		t := &m.tanks[seat]
		*t = saved
		t.seat, t.slot, t.id = seat, int(seat), m.newID()
		t.velocity, t.shieldUntil, t.chargedAt, t.carrying = vector{}, 0, 0, false
		t.startTrail()
		m.bots.memories[seat] = botMemory{}
		for _, d := range incoming {
			// A drone's shell is player 0's, which the unused entry for Nobody matches.
			if i := slices.IndexFunc(m.tanks[:], func(other tank) bool { return other.player == d.player }); i >= 0 {
				d.owner, d.victim = sim.Seat(i), t
				m.owed = append(m.owed, d.hit)
			}
		}
		m.listFighters()
	}
}

// incomingHits lists the shells that will hit a tank if it stays put.
func (m *match) incomingHits(t *tank) (incoming []incomingHit) {
	if !t.alive() || m.shielded(t) {
		return nil
	}
	for _, s := range m.shells {
		if m.harms(s.owner, t) && m.reaches(&s, t.at) {
			incoming = append(incoming, incomingHit{s.hitOn(t), m.tanks[s.owner].player})
		}
	}
	return incoming
}

// reaches flies a copy of a shell. The next step forgets the cover that it chips.
func (m *match) reaches(s *shell, at vector) bool {
	for tick := m.tick + 1; tick-s.firedAt < s.weapon.life && m.fly(s); tick++ {
		if s.at.within(hitRadius, at) {
			return true
		}
	}
	return false
}
