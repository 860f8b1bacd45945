package engine

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
)

func (m *Member) send(event room.Event) {
	if event.Time.IsZero() {
		event.Time = time.Now()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.closed && !m.detached {
		m.client.Send(event)
	}
}

// detachClient is for a member whose client needs no more telling.
func (m *Member) detachClient() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.detached = true
}

func (m *Member) notice(text string) { m.send(room.Event{Kind: room.Notice, Text: text}) }

func (r *Room) broadcast(event room.Event) {
	if event.Time.IsZero() {
		event.Time = time.Now()
	}
	for m := range r.audience {
		m.send(event)
	}
}

// notify tells the room what someone did, unless they are silenced.
func (r *Room) notify(who persona, party room.Party, did string) {
	if !who.silenced() {
		r.broadcast(room.Event{Kind: room.Notice, From: party, Text: party.Label() + " " + did})
	}
}

// party needs the lock of the member's room.
func (m *Member) party() room.Party {
	if m.player != nil {
		return m.player.party()
	}
	return room.Party{Person: m.who.person()}
}
