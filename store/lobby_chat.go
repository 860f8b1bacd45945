package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"sync"
	"time"
)

const (
	// LobbyChatLife is how long a line of the lobby is kept.
	LobbyChatLife = 7 * 24 * time.Hour
	// lobbySaveEvery keeps a busy lobby from costing a commit for each line.
	lobbySaveEvery = 2 * time.Second
)

// unsavedChat is the lobby's chat on its way to the database. It is not in the queue, whose file would keep a second copy.
type unsavedChat struct {
	// saving keeps older lines from replacing newer ones. It comes before mu.
	saving sync.Mutex

	mu      sync.Mutex
	lines   []Message
	timer   *time.Timer // nil unless there are changes to save
	triedAt time.Time
	closed  bool
}

// KeepLobbyChat replaces the stored lines, at once in a quiet lobby and otherwise within two seconds. It never blocks.
func (s *Store) KeepLobbyChat(lines []Message) {
	s.chat.mu.Lock()
	defer s.chat.mu.Unlock()
	s.chat.lines = lines
	s.scheduleLobbyChat()
}

// scheduleLobbyChat needs the lock.
func (s *Store) scheduleLobbyChat() {
	if c := &s.chat; c.timer == nil && !c.closed {
		c.timer = time.AfterFunc(time.Until(c.triedAt.Add(lobbySaveEvery)), func() { s.saveLobbyChat(false) })
	}
}

// saveLobbyChat stores any changes now. After a failure it tries again later, unless this is the last time.
func (s *Store) saveLobbyChat(last bool) {
	c := &s.chat
	c.saving.Lock()
	defer c.saving.Unlock()
	c.mu.Lock()
	lines, timer := c.lines, c.timer
	c.timer, c.closed = nil, c.closed || last
	if timer != nil {
		timer.Stop()
		c.triedAt = time.Now()
	}
	c.mu.Unlock()
	if timer == nil {
		return
	}
	if s.Health() != nil || s.write(context.Background(), s.replacingLobbyChat(lines)) != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		s.scheduleLobbyChat()
	}
}

// replacingLobbyChat leaves out the lines of an account that has been deleted since they were handed over.
func (s *Store) replacingLobbyChat(lines []Message) change {
	return func(tx *sql.Tx) error {
		rows := make([][]any, len(lines))
		for i, m := range lines {
			rows[i] = []any{s.ledger.merges.follow(m.From), m.Name, m.Bot, m.Text, m.Sent.UnixMicro()}
		}
		encoded, _ := json.Marshal(rows) // plain values
		_, err := tx.Exec(`
			DELETE FROM lobby_chat;
			INSERT INTO lobby_chat (sender, guest, bot, text, sent)
			SELECT p.id, iif(p.id IS NULL, l.value ->> 1, ''), l.value ->> 2, l.value ->> 3, l.value ->> 4
			FROM json_each(?1) l LEFT JOIN players p ON p.id = l.value ->> 0 WHERE l.value ->> 0 = 0 OR p.id IS NOT NULL ORDER BY l.key`, string(encoded))
		return err
	}
}

// LobbyChat returns the kept lines under their speakers' present names, the oldest first, without those of the banned.
func (s *Store) LobbyChat(ctx context.Context) ([]Message, error) {
	s.saveLobbyChat(false)
	return list(ctx, s.readers, (*Message).fields, `
		SELECT 0, coalesce(sender, 0), coalesce(p.name, guest), c.bot, text, sent, '', ''
		FROM lobby_chat c LEFT JOIN players p ON p.id = sender WHERE sent > ? AND NOT `+isBanned("p")+` ORDER BY c.rowid`,
		time.Now().Add(-LobbyChatLife).UnixMicro())
}
