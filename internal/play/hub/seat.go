package hub

import (
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// Seated reports whether the member had a seat in their room's latest frame.
func (m *Member) Seated() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.seat != sim.Nobody
}

// InRatedRound reports whether the member's person is playing other people for their rating, outside any tournament.
func (m *Member) InRatedRound() bool {
	info, _, seated := m.Held()
	if !seated {
		info, _ = m.Room()
		seated = m.Seated()
	}
	return seated && info.Rated && info.Tournament == "" && !info.Mode.Cooperative && info.Players > 1 && (info.Phase == room.Playing || info.Paused)
}

// HasCompany reports whether another person has a seat in the latest frame of the member's room.
func (m *Member) HasCompany() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.frame != nil && m.frame.HasPersonBesides(m.person.ID)
}

// InLockedRoom reports whether the latest frame of the member's room says that it is locked.
func (m *Member) InLockedRoom() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.frame != nil && m.frame.Panel != nil && m.frame.Panel.Locked
}
