package room

import "sync"

// The lobby is the members who are in no room, and their chat.
type lobby struct {
	mu      sync.Mutex
	members map[*Member]struct{}
	history history
}

func (l *lobby) enter(m *Member) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.members[m] = struct{}{}
	l.history.replay(m)
}

func (l *lobby) exit(m *Member) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.members, m)
}

// say also reaches a speaker who is in a room. They are nil if on another node.
func (l *lobby) say(speaker *Member, line Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.history.add(line)
	for m := range l.members {
		m.Send(line)
	}
	if _, here := l.members[speaker]; !here && speaker != nil {
		speaker.Send(line)
	}
}
