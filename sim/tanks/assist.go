package tanks

import "github.com/hovershell/hovershell/sim"

// A keyAim remembers how a player aims. Until they first do, the turret follows
// the hull, so that driving and firing are enough to play.
type keyAim struct {
	chosen   bool // the player has aimed
	exact    bool // the last aim did not come from keys
	angle    int
	arrow    bool // the angle is one of the four that single keys give
	tracking *tank

	// The player's own last input, and when they last changed it or drove.
	aim       sim.Direction
	buttons   sim.Buttons
	handledAt int
}

// parked reports whether a tank has been left to itself, which the assist does not play for.
func (m *match) parked(t *tank) bool { return m.tick-t.keyAim.handledAt > parkTime }

// assist turns a rough aim into one at the enemy that it most likely means.
func (m *match) assist(t *tank) {
	k := &t.keyAim
	if t.input.Aim != k.aim || t.input.Buttons != k.buttons {
		k.aim, k.buttons, k.handledAt = t.input.Aim, t.input.Buttons, m.tick
	}
	if t.input.Aim != (sim.Direction{}) {
		k.chosen, k.exact = true, t.input.Buttons&sim.Assist == 0
	}
	switch {
	case k.exact:
		k.tracking = nil
		return
	case t.input.Aim != (sim.Direction{}):
		k.angle, k.arrow = angleOf(vectorOf(t.input.Aim)), t.input.Aim.X == 0 || t.input.Aim.Y == 0
	case !k.chosen:
		k.angle = t.heading
	}
	angle := k.angle
	if m.course != nil {
		k.tracking, angle = m.course.targetInCone(t)
		t.input.Aim = directionOf(angle)
		return
	}
	k.tracking = m.enemyInCone(t)
	if k.tracking != nil {
		angle = m.leadAngle(t, k.tracking, leadFor(t.input.Aim))
	}
	t.input.Aim = directionOf(angle)
}

// leadFor gives less help to a stick, or to a mouse that asks for it, than to the
// eight directions of keys.
func leadFor(aim sim.Direction) int {
	if v := vectorOf(aim); v.x == 0 || v.y == 0 || abs(v.x) == abs(v.y) {
		return assistLead
	}
	return stickLead
}

// swinging reports whether an assisted turret has yet to come round. A shot
// waits for it, so that an arrow and Space may be pressed together.
func (t *tank) swinging() bool {
	slack := turretTurn
	if tracked := t.keyAim.tracking; tracked != nil && tracked.target != nil {
		slack = 0 // it stands still, so the turret does catch up
	}
	return !t.keyAim.exact && abs(turnBetween(t.aim, angleOf(vectorOf(t.input.Aim)))) > slack
}

// cone is how far to either side the assist looks. One who presses a key at a
// time cannot keep an arrow up to date, and less so from afar.
func (t *tank) cone() int {
	if !t.keyAim.arrow {
		return assistCone
	}
	return arrowCone + t.lag()*lagConeGrowth
}

// enemyInCone prefers what is near, straight ahead, unshielded, and already tracked.
func (m *match) enemyInCone(t *tank) (best *tank) {
	if m.parked(t) {
		return nil
	}
	lowest, cone := 0, t.cone()
	for _, enemy := range m.fighters {
		if !m.hostile(t.seat, enemy.seat) {
			continue
		}
		way := enemy.at.minus(t.at)
		off := abs(turnBetween(t.keyAim.angle, angleOf(way)))
		if off > cone && (enemy != t.keyAim.tracking || off > assistHold) {
			continue
		}
		cost := way.length() * (assistCone + off) / assistCone
		if enemy == t.keyAim.tracking && off <= assistCone {
			cost = cost * 2 / 3
		}
		if m.shielded(enemy) {
			cost *= 3
		}
		if (best == nil || cost < lowest) && m.inSight(t.at, enemy.at) {
			best, lowest = enemy, cost
		}
	}
	return best
}

// leadAngle aims ahead of a target by a percentage of its travel during the
// shell's flight or the beam's warning, unless that would put the shell in a wall.
func (m *match) leadAngle(t, target *tank, percent int) int {
	ahead := target.at
	for range 2 {
		flight := ahead.minus(t.at).length() / shellSpeed
		if t.weapon.warning > 0 {
			flight = t.weapon.warning
		}
		ahead = target.at.plus(target.velocity.scaled(flight*percent, 100))
	}
	if !m.inSight(t.at, ahead) {
		ahead = target.at
	}
	if warning := t.weapon.warning; warning > 0 { // a beam goes along with its tank
		ahead = ahead.minus(t.velocity.scaled(warning*percent, 100))
	}
	return angleOf(ahead.minus(t.at))
}
