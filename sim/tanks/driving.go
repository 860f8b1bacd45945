package tanks

import "github.com/hovershell/hovershell/sim"

// readInputs settles every aim before any tank moves.
func (m *match) readInputs(inputs *sim.BySeat[sim.Input]) {
	for t := range m.living {
		t.input = inputs[t.seat]
		m.assist(t)
	}
}

// shove pushes overlapping tanks apart, though never beyond top speed.
func (m *match) shove() {
	for t := range m.living {
		var push vector
		for other := range m.living {
			if other != t && t.at.within(shoveRange, other.at) {
				push = push.plus(polar(m.awayFrom(other.at, t.at), shoveThrust))
			}
		}
		if push == (vector{}) {
			continue
		}
		t.velocity = t.velocity.plus(push)
		if speed := t.velocity.length(); speed > topSpeed {
			t.velocity = t.velocity.scaled(topSpeed, speed+1)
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
	for t := range m.living {
		t.advance(t.input.Move, t.input.Aim, &m.grid)
		if t.input.Move != (sim.Direction{}) && t.velocity != (vector{}) {
			t.activeAt = m.tick
		}
	}
}
