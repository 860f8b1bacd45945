package tanks

import "github.com/hovershell/hovershell/sim"

// A keyAim remembers how a player aims. Until they first do, the turret follows
// the hull, so that driving and firing are enough to play.
type keyAim struct {
	chosen   bool // the player has aimed
	exact    bool // the last aim did not come from keys
	angle    int
	tracking sim.Seat
}

// assist turns a rough aim into one at the enemy that it most likely means.
func (m *match) assist(t *tank) {
	k := &t.keyAim
	if t.input.Aim != (sim.Direction{}) {
		k.chosen, k.exact, k.angle = true, t.input.Buttons&sim.Assist == 0, angleOf(vectorOf(t.input.Aim))
	} else if !k.chosen {
		k.angle = t.heading
	}
	if k.exact {
		return
	}
	angle := k.angle
	if k.tracking = m.enemyInCone(t); k.tracking != sim.Nobody {
		angle = m.leadAngle(t, &m.tanks[k.tracking], assistLead)
	}
	t.input.Aim = directionOf(angle)
}

// swinging reports whether an assisted turret has yet to come round. A shot
// waits for it, so that an arrow and Space may be pressed together.
func (t *tank) swinging() bool {
	return !t.keyAim.exact && abs(turnBetween(t.aim, angleOf(vectorOf(t.input.Aim)))) > turretTurn
}

// enemyInCone prefers what is near, straight ahead, unshielded, and already tracked.
func (m *match) enemyInCone(t *tank) sim.Seat {
	best, lowest := sim.Nobody, 0
	for enemy := range m.living {
		way := enemy.at.minus(t.at)
		off := abs(turnBetween(t.keyAim.angle, angleOf(way)))
		if off > assistCone || !m.hostile(t.seat, enemy.seat) {
			continue
		}
		cost := way.length() * (assistCone + off) / assistCone
		if enemy.seat == t.keyAim.tracking {
			cost = cost * 2 / 3
		}
		if m.shielded(enemy) {
			cost *= 3
		}
		if (best == sim.Nobody || cost < lowest) && m.inSight(t.at, enemy.at) {
			best, lowest = enemy.seat, cost
		}
	}
	return best
}

// leadAngle aims ahead of a target by a percentage of its travel during the
// shell's flight, unless that would put the shell in a wall.
func (m *match) leadAngle(t, target *tank, percent int) int {
	ahead := target.at
	for range 2 {
		flight := ahead.minus(t.at).length() / shellSpeed
		ahead = target.at.plus(target.velocity.scaled(flight*percent, 100))
	}
	if !m.inSight(t.at, ahead) {
		ahead = target.at
	}
	return angleOf(ahead.minus(t.at))
}
