package hub

import (
	"sync"

	"github.com/hovershell/hovershell/internal/play/room"
)

// The lobby is the members who are in no room, and their chat.
type lobby struct {
	mu      sync.Mutex
	members map[*Member]struct{}
	history room.History
}

func (l *lobby) enter(m *Member) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if m.Closed() {
		return
	}
	l.members[m] = struct{}{}
	for _, line := range l.history {
		m.Send(line)
	}
}

func (l *lobby) exit(m *Member) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.members, m)
}

// say also reaches a speaker who is in a room. They are nil if at another hub.
func (l *lobby) say(speaker *Member, line room.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.history.Add(line)
	for m := range l.members {
		m.Send(line)
	}
	if _, here := l.members[speaker]; !here && speaker != nil {
		speaker.Send(line)
	}
}

func (l *lobby) follow(event room.HubEvent) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.history.Follow(event)
}
