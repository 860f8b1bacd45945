package hub

import (
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// Shown is [Member.Room] as of the latest frame, for a caller that asks every member and must not wait for their rooms.
func (m *Member) Shown() (info room.Info, seated, inRoom bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.frame == nil {
		return room.Info{}, false, false
	}
	return m.frame.Room, m.seat != sim.Nobody, true
}
