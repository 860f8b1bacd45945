package tanks

import (
	"cmp"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// dealSpawns draws lots for the opening places. Blue gets those furthest left,
// and red those furthest right.
func (m *match) dealSpawns(cells []cell) {
	for _, i := range m.random.Perm(len(cells)) {
		m.spawns = append(m.spawns, cells[i].centre())
	}
	if !m.mode.Teams {
		return
	}
	const side = sim.MaxSeats / 2
	sorted := slices.SortedStableFunc(slices.Values(m.spawns), func(a, b vector) int { return cmp.Compare(a.x, b.x) })
	for i, pick := range m.random.Perm(side) {
		m.spawns[2*i], m.spawns[2*i+1] = sorted[pick], sorted[len(sorted)-1-pick]
	}
	copy(m.spawns[2*side:], sorted[side:len(sorted)-side])
}

func (m *match) respawn() {
	for i := range m.tanks {
		if t := &m.tanks[i]; t.seated() && !t.alive() && m.tick-t.diedAt >= respawnTime {
			m.spawn(t, m.safeSpawn(t))
		}
	}
}

// spawn starts a life, facing the middle of the arena.
func (m *match) spawn(t *tank, at vector) {
	facing := angleOf(m.centre().minus(at))
	*t = tank{
		body: body{at: at, heading: facing, aim: facing},
		seat: t.seat, player: t.player, points: t.points, keyAim: t.keyAim,
		id: m.newID(), health: maxHealth, activeAt: m.tick, shieldUntil: m.tick + shieldTime,
	}
}

// safeSpawn picks a free spawn far from the nearest enemy. A little chance
// keeps it from being foreseen.
func (m *match) safeSpawn(t *tank) vector {
	const farEnough, chance = 30 * pixel, 4 * pixel
	best, highest := vector{}, -1
	for _, at := range m.spawns {
		room := farEnough
		for other := range m.living {
			if m.hostile(t.seat, other.seat) || at.within(shoveRange, other.at) {
				room = min(room, at.minus(other.at).length())
			}
		}
		if room += m.random.IntN(chance); room > highest {
			best, highest = at, room
		}
	}
	return best
}
