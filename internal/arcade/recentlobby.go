package arcade

import (
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
)

// lobbyLife is how long one listing serves everyone who refreshes theirs. Without
// it, the cost of a lobby would be the square of the people in it.
const lobbyLife = time.Second / 4

type recentLobby struct {
	mu     sync.Mutex
	listed time.Time
	rooms  []room.Info
	online []room.Person
}

// RecentLobby returns the public rooms and who is online, for a screen that refreshes by
// itself. The lists may be a moment old, and the caller must not change them.
func (a *Arcade) RecentLobby() ([]room.Info, []room.Person) {
	l := &a.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.listed) >= lobbyLife {
		l.listed, l.rooms, l.online = time.Now(), a.Reports.PublicRooms(), a.Reports.Online()
	}
	return l.rooms, l.online
}
