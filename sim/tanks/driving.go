package tanks

import "github.com/hovershell/hovershell/sim"

// readInputs settles every aim before any tank moves.
func (m *match) readInputs(inputs *sim.BySeat[sim.Input]) {
	for _, t := range m.fighters {
		if t.seated() {
			t.input = inputs[t.seat]
			m.assist(t)
		}
		if m.charging(t) {
			t.input.Aim = sim.Direction{}
		}
	}
}

// shove pushes overlapping tanks apart, though never to more than top speed or the speed that they had.
func (m *match) shove() {
	if m.course != nil {
		return // targets stay where they are, and never block the way
	}
	for _, t := range m.fighters {
		var push vector
		for _, other := range m.fighters {
			if other != t && t.at.within(shoveRange, other.at) {
				push = push.plus(polar(m.awayFrom(other.at, t.at), shoveThrust))
			}
		}
		if push == (vector{}) {
			continue
		}
		limit := max(topSpeed, t.velocity.length())
		t.velocity = t.velocity.plus(push)
		if speed := t.velocity.length(); speed > limit {
			t.velocity = t.velocity.scaled(limit, speed+1)
		}
	}
}

func (m *match) awayFrom(other, at vector) int {
	if at == other {
		return m.random.IntN(fullTurn)
	}
	return angleOf(at.minus(other))
}

func (m *match) move() {
	for _, t := range m.fighters {
		speed := topSpeed
		if t.model != nil {
			speed = t.model.speed
		} else if t.carrying {
			speed = carrySpeed
		}
		t.advance(&t.input, speed, &m.grid)
		m.leaveTrail(t)
		if t.input.Move != (sim.Direction{}) && t.velocity != (vector{}) {
			t.activeAt, t.keyAim.handledAt = m.tick, m.tick
		}
	}
}
