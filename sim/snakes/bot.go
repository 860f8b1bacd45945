package snakes

import "github.com/hovershell/hovershell/sim"

// The costs of a step, beside the steps from there to an apple.
const (
	contestedCost = 100      // another head could take the same cell
	crampedCost   = 200      // for each cell too few to live in
	fatalCost     = 1e6      // a wall, or in a battle a body
	mostRoom      = 120      // cells worth counting
	rivalCost     = side / 4 // another snake is nearer to the apple
)

// Bot takes the cheapest of three steps. Its wrong turn is a dearer one, but only
// a blunder goes straight into a crash.
func (m *match) Bot(seat sim.Seat, level sim.Level) sim.Input {
	s := &m.snakes[seat]
	if !s.alive() {
		return sim.Input{}
	}
	steps, costs := m.options(s)
	choice := 0
	for i, cost := range costs {
		if cost < costs[choice] {
			choice = i
		}
	}
	if skill := skills[level]; m.botRandom.IntN(100) < skill.wrongTurns {
		choice = m.wrongTurn(costs, choice)
		if m.botRandom.IntN(100) < skill.blunders {
			choice = m.botRandom.IntN(len(steps))
		}
	}
	return sim.Input{Move: sim.Direction{X: int16(steps[choice].x), Y: int16(steps[choice].y)}}
}

func (m *match) options(s *snake) (steps [3]point, costs [3]int) {
	steps = [...]point{s.forward(), s.forward().left(), s.forward().right()}
	apple := m.bestApple(s)
	for i, step := range steps {
		next := s.head().plus(step)
		costs[i] = next.stepsTo(apple) + m.danger(s, next)
	}
	return steps, costs
}

// wrongTurn falls back on an equally good step where there is no worse one.
func (m *match) wrongTurn(costs [3]int, best int) int {
	first, second := (best+1)%3, (best+2)%3
	if m.botRandom.IntN(2) == 0 {
		first, second = second, first
	}
	switch {
	case costs[second] < fatalCost && (costs[first] == costs[best] || costs[first] >= fatalCost):
		return second
	case costs[first] < fatalCost:
		return first
	default:
		return best
	}
}

func (m *match) bestApple(s *snake) point {
	best, lowest := point{side / 2, side / 2}, int(fatalCost)
	for _, apple := range m.apples {
		steps := s.head().stepsTo(apple)
		cost := steps
		for rival := range m.living {
			if rival.head().stepsTo(apple) < steps {
				cost = steps + rivalCost
			}
		}
		if cost < lowest {
			best, lowest = apple, cost
		}
	}
	return best
}

func (m *match) danger(s *snake, next point) (cost int) {
	switch {
	case !next.inside() || m.lethal && m.occupied(next):
		return fatalCost
	case !m.lethal:
		return 0
	}
	for rival := range m.living {
		if rival != s && rival.head().stepsTo(next) == 1 {
			cost = contestedCost
		}
	}
	needed := min(2*len(s.body), mostRoom)
	return cost + crampedCost*(needed-m.room(next, needed))
}

// room counts the free cells joined to one, up to a limit.
func (m *match) room(from point, limit int) int {
	var seen [side]uint64
	var found [mostRoom]point
	found[0], seen[from.x] = from, 1<<from.y
	n := 1
	for i := 0; i < n; i++ {
		for _, step := range [...]point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			if p := found[i].plus(step); n < limit && p.inside() && !m.occupied(p) && seen[p.x]&(1<<p.y) == 0 {
				found[n] = p
				seen[p.x] |= 1 << p.y
				n++
			}
		}
	}
	return n
}
