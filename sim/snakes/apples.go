package snakes

import "slices"

// eat feeds every snake that reaches an apple in the same tick.
func (m *match) eat() {
	for s := range m.living {
		if slices.Contains(m.apples, s.head()) {
			s.eaten++
		}
	}
	m.clearCoveredApples()
}

func (m *match) clearCoveredApples() {
	m.apples = slices.DeleteFunc(m.apples, m.occupied)
}

// growApples keeps off the outermost cells, where an apple is mostly a trap. On
// a crowded board it may find no place, and tries again next tick.
func (m *match) growApples() {
	const attempts = 32
	wanted := 1 + m.survivors()/playersPerApple
	if m.settings.Mode.Daily && len(m.apples) < wanted {
		// Each apple has a stream of its own, so that one that had to move out of a snake's way moves no later one.
		const firstStream = 2
		m.source.Seed(m.settings.Seed, uint64(firstStream+m.grown))
		m.grown++
	}
	for i := 0; i < attempts && len(m.apples) < wanted; i++ {
		at := point{1 + m.random.IntN(side-2), 1 + m.random.IntN(side-2)}
		if !m.occupied(at) && !slices.Contains(m.apples, at) {
			m.apples = append(m.apples, at)
		}
	}
}
