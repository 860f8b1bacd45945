package tanks

import (
	"cmp"
	"iter"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// assignSpawns draws lots for the opening places. Blue gets the least red of them,
// and red the most.
func (m *match) assignSpawns(cells []cell, redness func(vector) int) {
	for _, i := range m.random.Perm(len(cells)) {
		m.spawns = append(m.spawns, cells[i].centre())
	}
	if !m.mode.Teams {
		return
	}
	const side = sim.MaxSeats / 2
	sorted := slices.SortedStableFunc(slices.Values(m.spawns), func(a, b vector) int { return cmp.Compare(redness(a), redness(b)) })
	for i, pick := range m.random.Perm(side) {
		m.spawns[2*i], m.spawns[2*i+1] = sorted[pick], sorted[len(sorted)-1-pick]
	}
	copy(m.spawns[2*side:], sorted[side:len(sorted)-side])
}

// deadFor iterates over the players who have waited at least so long.
func (m *match) deadFor(ticks int) iter.Seq[*tank] {
	return func(yield func(*tank) bool) {
		for i := range m.tanks {
			if t := &m.tanks[i]; t.seated() && !t.alive() && m.tick-t.diedAt >= ticks && !yield(t) {
				return
			}
		}
	}
}

// spawn starts a life, facing the middle of the arena.
func (m *match) spawn(t *tank, at vector) {
	facing := angleOf(m.centre().minus(at))
	*t = tank{
		body: body{at: at, heading: facing, aim: facing},
		seat: t.seat, slot: t.slot, player: t.player, record: t.record, keyAim: t.keyAim, input: t.input,
		id: m.newID(), health: maxHealth, weapon: &cannon, activeAt: m.tick, shieldUntil: m.tick + shieldTime,
	}
	t.startTrail()
}

// safeSpawn picks a free place far from the nearest enemy. A little chance
// keeps it from being foreseen.
func (m *match) safeSpawn(t *tank, places []vector) vector {
	const farEnough, chance = 30 * pixel, 4 * pixel
	best, highest := vector{}, -1
	for _, at := range places {
		room := farEnough
		for other := range m.living {
			if m.hostile(t.seat, other.seat) || at.within(shoveRange, other.at) {
				room = min(room, at.minus(other.at).length())
			}
		}
		room += m.random.IntN(chance)
		if room > highest {
			best, highest = at, room
		}
	}
	return best
}
