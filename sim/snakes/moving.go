package snakes

import (
	"cmp"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// steer ignores a reversal. The room hands over quick presses one a tick, so
// two of them make a U-turn.
func (m *match) steer(inputs *sim.BySeat[sim.Input]) {
	for s := range m.living {
		if step := stepOf(inputs[s.seat].Move); step != (point{}) && s.head().plus(step) != s.body[1] {
			s.heading = step
		}
	}
}

// stepOf keeps the longer part of a direction.
func stepOf(d sim.Direction) point {
	if abs(int(d.X)) >= abs(int(d.Y)) {
		return point{x: cmp.Compare(d.X, 0)}
	}
	return point{y: cmp.Compare(d.Y, 0)}
}

func (m *match) stopAtWalls() {
	for s := range m.living {
		s.stopped = !s.head().plus(s.heading).inside()
	}
}

// move leaves the tail in place for a snake that reaches an apple.
func (m *match) move() {
	for s := range m.living {
		if s.stopped {
			continue
		}
		head := s.head().plus(s.heading)
		if !slices.Contains(m.apples, head) {
			m.count(s.body[len(s.body)-1], -1)
			s.body = s.body[:len(s.body)-1]
		}
		s.body = slices.Insert(s.body, 0, head)
		m.count(head, +1)
	}
}

// findCrashes looks at every head before any snake is removed.
func (m *match) findCrashes() {
	for s := range m.living {
		if head := s.head(); !head.inside() || m.segments[head.x][head.y] > 1 {
			m.kills = append(m.kills, sim.Kill{Killer: m.blame(s), Victim: s.seat})
		}
	}
}

// blame names the owner of the body that a snake ran into, or else one of those
// whose heads met its own.
func (m *match) blame(victim *snake) sim.Seat {
	killer, heads := sim.Nobody, 0
	for s := range m.living {
		switch {
		case slices.Contains(s.body[1:], victim.head()):
			if s == victim {
				return sim.Nobody
			}
			return s.seat
		case s != victim && s.head() == victim.head():
			heads++
			if m.random.IntN(heads) == 0 {
				killer = s.seat
			}
		}
	}
	return killer
}

func (m *match) removeCrashed() {
	for _, kill := range m.kills {
		s := &m.snakes[kill.Victim]
		s.crashedAt, s.crashSite = m.tick, s.body[1]
		m.lift(s)
	}
}

// lift takes a snake off the board.
func (m *match) lift(s *snake) {
	for _, p := range s.body {
		m.count(p, -1)
	}
	s.body = nil
}

func (m *match) count(p point, change int8) {
	if p.inside() {
		m.segments[p.x][p.y] += change
	}
}

func (m *match) occupied(p point) bool { return m.segments[p.x][p.y] > 0 }
