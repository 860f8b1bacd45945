package tanks

import (
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// Save implements [sim.Restorer]. The tank comes back where it was and as hurt as
// it was, with no shield, and takes the shells that it left to avoid.
func (m *match) Save(seat sim.Seat) func(sim.Seat) {
	saved, shooters := m.tanks[seat], m.shootersOf(&m.tanks[seat])
	return func(seat sim.Seat) {
		t := &m.tanks[seat]
		*t = saved
		t.seat, t.id, t.velocity, t.shieldUntil = seat, m.newID(), vector{}, 0
		m.bots.minds[seat] = mind{}
		for _, player := range shooters {
			if i := slices.IndexFunc(m.tanks[:], func(other tank) bool { return other.player == player }); i >= 0 {
				m.owed = append(m.owed, hit{shooter: sim.Seat(i), victim: seat})
			}
		}
	}
}

// shootersOf lists the player behind each shell that will hit a tank if it stays put.
func (m *match) shootersOf(t *tank) (players []int) {
	if !t.alive() || m.shielded(t) {
		return nil
	}
	for _, s := range m.shells {
		if m.hostile(s.owner, t.seat) && m.willReach(s, t.at) {
			players = append(players, m.tanks[s.owner].player)
		}
	}
	return players
}

// willReach flies a copy of a shell. The next step forgets the cover that it chips.
func (m *match) willReach(s shell, at vector) bool {
	for tick := m.tick + 1; tick-s.firedAt < shellLife && m.fly(&s); tick++ {
		if s.at.within(hitRadius, at) {
			return true
		}
	}
	return false
}
