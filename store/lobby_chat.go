package store

import (
	"cmp"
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

// unsavedChat is the public chat on its way to the database. It is not in the queue, whose file would keep a second copy.
type unsavedChat struct {
	// saving keeps older lines from replacing newer ones. It comes before mu.
	saving sync.Mutex

	mu sync.Mutex
	// lobby is nil unless it has changed, and log has the new lines for that table.
	lobby   *[]Message
	log     []ChatLine
	timer   *time.Timer // nil unless there are changes to save
	triedAt time.Time
	closed  bool
}

// KeepLobbyChat replaces the stored lines, at once in a quiet lobby and otherwise within two seconds. It never blocks.
func (s *Store) KeepLobbyChat(lines []Message) {
	s.chat.mu.Lock()
	defer s.chat.mu.Unlock()
	s.chat.lobby = &lines
	s.scheduleChat()
}

// scheduleChat needs the lock.
func (s *Store) scheduleChat() {
	if c := &s.chat; c.timer == nil && !c.closed {
		c.timer = time.AfterFunc(time.Until(c.triedAt.Add(lobbySaveEvery)), func() { s.saveChat(false) })
	}
}

// saveChat stores any changes now. After a failure it tries again later, unless this is the last time.
func (s *Store) saveChat(last bool) {
	c := &s.chat
	c.saving.Lock()
	defer c.saving.Unlock()
	c.mu.Lock()
	lobby, log, timer := c.lobby, c.log, c.timer
	c.lobby, c.log, c.timer, c.closed = nil, nil, nil, c.closed || last
	if timer != nil {
		timer.Stop()
		c.triedAt = time.Now()
	}
	c.mu.Unlock()
	if timer == nil {
		return
	}
	save := func(tx *sql.Tx) error {
		if err := s.appendToChatLog(tx, log); err != nil || lobby == nil {
			return err
		}
		return s.replacingLobbyChat(*lobby)(tx)
	}
	if s.Health() != nil || s.write(context.Background(), save) != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.lobby, c.log = cmp.Or(c.lobby, lobby), append(log, c.log...)
		s.scheduleChat()
	}
}

// replacingLobbyChat leaves out the lines of an account that has been deleted since they were handed over.
func (s *Store) replacingLobbyChat(lines []Message) change {
	return func(tx *sql.Tx) error {
		rows := make([][]any, len(lines))
		for i, m := range lines {
			rows[i] = []any{s.ledger.merges.follow(m.From), m.Name, m.Bot, m.Text, m.Sent.UnixMicro(), m.Line}
		}
		encoded, _ := json.Marshal(rows) // plain values
		_, err := tx.Exec(`
			DELETE FROM lobby_chat;
			INSERT INTO lobby_chat (sender, guest, bot, text, sent, line)
			SELECT p.id, iif(p.id IS NULL, l.value ->> 1, ''), l.value ->> 2, l.value ->> 3, l.value ->> 4, l.value ->> 5
			FROM json_each(?1) l LEFT JOIN players p ON p.id = l.value ->> 0 WHERE l.value ->> 0 = 0 OR p.id IS NOT NULL ORDER BY l.key`, string(encoded))
		return err
	}
}

// LobbyChat returns the kept lines under their speakers' present names, the oldest first, without those of the banned.
func (s *Store) LobbyChat(ctx context.Context) ([]Message, error) {
	s.saveChat(false)
	return list(ctx, s.readers, func(m *Message) []any { return append(m.fields(), &m.Line) }, `
		SELECT 0, coalesce(sender, 0), coalesce(p.name, guest), c.bot, text, sent, '', '', line
		FROM lobby_chat c LEFT JOIN players p ON p.id = sender WHERE sent > ? AND NOT `+isBanned("p")+` ORDER BY c.rowid`,
		time.Now().Add(-LobbyChatLife).UnixMicro())
}
