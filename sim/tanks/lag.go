package tanks

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

// A distant player aims at where an enemy was. The shot is turned by as much as
// that enemy's bearing has changed since, so it is as well aimed as it looked.
// Nothing is moved back in time: a false lag gives only a shot that the player
// could have aimed themselves, and the enemy has the usual time to dodge it.

const mostLag = int(sim.MaxLag * second / time.Second)

// A trail is a tank's course at the end of each of the last few ticks.
type trail [8]struct{ at, velocity vector }

func (m *match) leaveTrail(t *tank) {
	mark := &t.trail[m.tick%len(t.trail)]
	mark.at, mark.velocity = t.at, t.velocity
}

func (t *tank) startTrail() {
	for i := range t.trail {
		t.trail[i].at, t.trail[i].velocity = t.at, vector{}
	}
}

// bearing is the angle at which a tank would have led an enemy, some ticks before this step.
func (m *match) bearing(t, enemy *tank, ago int) int {
	mark := enemy.trail[(m.tick-1-ago+len(enemy.trail))%len(enemy.trail)]
	flight := mark.at.minus(t.at).length() / shellSpeed
	return angleOf(mark.at.plus(mark.velocity.scaled(flight*lagLead, 100)).minus(t.at))
}

func (t *tank) lag() int { return min(int(t.input.Lag), mostLag) }

// lagTurn is the angle to add to a shot. The assist needs none, as it aims at the present.
func (m *match) lagTurn(t *tank) (turn int) {
	lag := t.lag()
	if lag == 0 || !t.keyAim.exact {
		return 0
	}
	least := lagCone
	for _, enemy := range m.fighters {
		if !m.hostile(t.seat, enemy.seat) {
			continue
		}
		seen := m.bearing(t, enemy, lag)
		if off := abs(turnBetween(t.aim, seen)); off < least && m.inSight(t.at, enemy.at) {
			least, turn = off, turnBetween(seen, m.bearing(t, enemy, 0))
		}
	}
	return turn
}
