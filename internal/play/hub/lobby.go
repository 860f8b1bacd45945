package hub

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
)

// The lobby is the members who are in no room, and their chat.
type lobby struct {
	mu      sync.Mutex
	members map[*Member]struct{}
	history room.History
	// life is how long a line stays in the history, or zero for good. changed may be nil.
	life    time.Duration
	changed func(room.History)
}

// LobbyChat returns the lobby's recent lines, the oldest first.
func (h *Hub) LobbyChat() []room.Event {
	h.lobby.mu.Lock()
	defer h.lobby.mu.Unlock()
	return slices.Clone(h.lobby.recent())
}

// RestoreLobbyChat adds lines from before the hub started, and says for how long any line is shown.
func (h *Hub) RestoreLobbyChat(lines []room.Event, life time.Duration) {
	l := &h.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	lines = slices.Concat(l.history, lines)
	slices.SortStableFunc(lines, func(a, b room.Event) int { return cmp.Compare(a.Time.UnixMicro(), b.Time.UnixMicro()) })
	l.history, l.life = nil, life
	for _, line := range slices.CompactFunc(lines, func(a, b room.Event) bool { return a.Time.UnixMicro() == b.Time.UnixMicro() && a.Text == b.Text }) {
		l.history.Add(line)
	}
}

// WatchLobbyChat has a function called with the recent lines after each change. It must neither block nor keep them.
func (h *Hub) WatchLobbyChat(changed func(room.History)) {
	h.lobby.mu.Lock()
	defer h.lobby.mu.Unlock()
	h.lobby.changed = changed
}

// recent and noteChange need the lock.
func (l *lobby) recent() room.History {
	for l.life > 0 && len(l.history) > 0 && time.Since(l.history[0].Time) >= l.life {
		l.history = l.history[1:]
	}
	return l.history
}

func (l *lobby) noteChange() {
	if l.changed != nil {
		l.changed(l.recent())
	}
}

func (l *lobby) enter(m *Member) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if m.Closed() {
		return
	}
	l.members[m] = struct{}{}
	for _, line := range l.recent() {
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
	l.noteChange()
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
	l.noteChange()
}
