package hub

import "github.com/hovershell/hovershell/sim"

// Seated reports whether the member had a seat in their room's latest frame.
func (m *Member) Seated() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.seat != sim.Nobody
}
