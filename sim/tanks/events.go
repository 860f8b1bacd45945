package tanks

import "github.com/hovershell/hovershell/sim"

func (m *match) announce(life int, at vector, event sim.Event) {
	event.ID, event.Life, event.X, event.Y = m.newID(), int32(life), int32(at.x), int32(at.y)
	m.events = append(m.events, event)
}

func (m *match) ageEvents() {
	kept := 0
	for i := range m.events {
		m.events[i].Age++
		if m.events[i].Age >= m.events[i].Life {
			continue
		}
		if kept != i {
			m.events[kept] = m.events[i]
		}
		kept++
	}
	m.events = m.events[:kept]
}
