package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"time"
)

// An inbox keeps things for InboxLife. It has at most maxInbox direct messages and as many
// notices, and of each the latest InboxPerSender from one sender.
const (
	InboxLife      = 30 * 24 * time.Hour
	InboxPerSender = 10
	maxInbox       = 50
)

// ShownAtLeast is how long something from an inbox is still handed out after the first time, so that it outlasts a reload of the page.
const ShownAtLeast = 10 * time.Minute

// A Message is a line of chat or a notice, as it is stored.
type Message struct {
	ID int64 `json:"id,omitzero"`
	// From is an account, or zero for a guest or the server. Name is stored only for a guest.
	From int64     `json:"from,omitzero"`
	Name string    `json:"name,omitzero"`
	Bot  bool      `json:"bot,omitzero"`
	Text string    `json:"text"`
	Sent time.Time `json:"sent"`
	// Line is the ID of a line of chat.
	Line string `json:"line,omitzero"`
	// Seen is set for a direct message that has been handed out before.
	Seen bool `json:"seen,omitzero"`
	// Kind and Action are a notice's.
	Kind   string `json:"kind,omitzero"`
	Action string `json:"action,omitzero"`
}

func (m *Message) fields() []any {
	return []any{&m.ID, &m.From, &m.Name, &m.Bot, &m.Text, unixMicro{&m.Sent}, &m.Kind, &m.Action}
}

type unixMicro struct{ *time.Time }

func (u unixMicro) Scan(value any) error {
	var micro sql.NullInt64
	err := micro.Scan(value)
	*u.Time = time.UnixMicro(micro.Int64)
	return err
}

// A full inbox loses what has been seen, and then the oldest from whoever has sent the most, so a flood pushes out only itself.
const trimInbox = `
	WITH ranked AS (
		SELECT id, seen, row_number() OVER (PARTITION BY sender, guest = '' ORDER BY id DESC) AS place
		FROM inbox WHERE player = ?1 AND (kind = '') = ?2)
	DELETE FROM inbox WHERE id IN (SELECT id FROM ranked)
	AND id NOT IN (SELECT id FROM ranked WHERE place <= ?3 ORDER BY seen IS NOT NULL, place, id DESC LIMIT ?4)`

// AddToInbox keeps a message for an account, and returns its ID. A notice replaces one of the same kind, sender and action.
// It refuses a banned account with [ErrNotFound]. What the account ignores is dropped, with the ID zero and no error.
func (s *Store) AddToInbox(ctx context.Context, player int64, m Message) (id int64, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		player, from := s.ledger.merges.follow(player), s.ledger.merges.follow(m.From)
		if player == from && m.Kind != "" {
			return nil // the two have been merged since
		}
		var ignored bool
		err := tx.QueryRow(`
			SELECT EXISTS (SELECT 1 FROM ignores WHERE player = ?1 AND other = ?2) FROM players p
			WHERE id = ?1 AND NOT `+isBanned("p")+` AND (?2 = 0 OR ?2 IN (SELECT id FROM players))`, player, from).Scan(&ignored)
		if errors.Is(err, sql.ErrNoRows) {
			return errNoAccount
		}
		if err != nil || ignored {
			return err
		}
		if id, err = newID(tx, "inbox"); err != nil {
			return err
		}
		_, err = tx.Exec(`
			DELETE FROM inbox WHERE player = ?2 AND sender IS nullif(?3, 0) AND kind = ?5 AND kind <> '' AND action = ?7;
			INSERT INTO inbox (id, player, sender, guest, kind, text, action, sent, line) VALUES (?1, ?2, nullif(?3, 0), iif(?3 = 0, ?4, ''), ?5, ?6, ?7, ?8, ?9)`,
			id, player, from, m.Name, m.Kind, m.Text, m.Action, m.Sent.UnixMicro(), m.Line)
		if err == nil {
			_, err = tx.Exec(trimInbox, player, m.Kind == "", InboxPerSender, maxInbox)
		}
		return err
	})
	return id, err
}

// readInbox returns an account's rows that meet a condition, the oldest first. It leaves out
// those of senders who are ignored, banned or muted now.
func (s *Store) readInbox(ctx context.Context, player int64, condition string, args ...any) ([]Message, error) {
	now := time.Now()
	return list(ctx, s.readers, func(m *Message) []any { return append(m.fields(), &m.Line) }, `
		SELECT i.id, coalesce(sender, 0), coalesce(p.name, guest), coalesce(p.bot, 0), text, sent, kind, action, line
		FROM inbox i LEFT JOIN players p ON p.id = sender
		WHERE i.player = ?1 AND sent > ?2 AND coalesce(p.muted_until, 0) <= ?3 AND NOT `+isBanned("p")+`
		AND NOT EXISTS (SELECT 1 FROM ignores g WHERE g.player = ?1 AND other = sender) AND `+condition+` ORDER BY i.id`,
		append([]any{player, now.Add(-InboxLife).UnixMicro(), now.Unix()}, args...)...)
}

// WaitingMessages returns the direct messages in an account's inbox that are new, or were
// first returned within [ShownAtLeast], the oldest first.
func (s *Store) WaitingMessages(ctx context.Context, player int64) ([]Message, error) {
	all, err := s.readInbox(ctx, player, `kind = '' AND (seen IS NULL OR seen >= ?4)`, time.Now().Add(-ShownAtLeast).Unix())
	if err != nil || len(all) == 0 {
		return nil, err
	}
	fresh, err := s.readInbox(ctx, player, `kind = '' AND seen IS NULL AND i.id <= ?4`, all[len(all)-1].ID)
	if err != nil {
		return nil, err
	}
	s.markSeen(ctx, fresh)
	for i, m := range all {
		all[i].Seen = !slices.ContainsFunc(fresh, func(f Message) bool { return f.ID == m.ID })
	}
	return all, nil
}

// markSeen leaves them new while the database takes no writes.
func (s *Store) markSeen(ctx context.Context, fresh []Message) {
	if len(fresh) > 0 && s.Health() == nil {
		shown, _ := json.Marshal(fresh) // plain values
		_ = s.write(ctx, execution(`UPDATE inbox SET seen = ? WHERE id IN (SELECT value ->> 'id' FROM json_each(?))`, []any{time.Now().Unix(), string(shown)}))
	}
}

// RemoveFromInbox deletes messages that have been delivered.
func (s *Store) RemoveFromInbox(ctx context.Context, ids []int64) error {
	wanted, _ := json.Marshal(ids) // numbers always encode
	return s.write(ctx, execution(`DELETE FROM inbox WHERE id IN (SELECT value FROM json_each(?))`, []any{string(wanted)}))
}

// ShowNotices returns the notices in an account's inbox that are new, or were first returned
// within some time, the oldest first. While the database takes no writes, new ones stay new.
func (s *Store) ShowNotices(ctx context.Context, player int64, within time.Duration) ([]Message, error) {
	fresh, err := s.readInbox(ctx, player, `kind <> '' AND seen IS NULL`)
	if err != nil {
		return nil, err
	}
	s.markSeen(ctx, fresh)
	return s.readInbox(ctx, player, `kind <> '' AND (seen IS NULL OR seen >= ?4)`, time.Now().Add(-within).Unix())
}

// ExpireMessages deletes what has outlived its time in an inbox or in the public chat, and old closed reports.
func (s *Store) ExpireMessages(ctx context.Context) error {
	_, err := s.deleteInBatches(ctx, `DELETE FROM inbox WHERE id IN (
		SELECT id FROM inbox WHERE id >= :from AND sent <= :cutoff ORDER BY id LIMIT :batch) RETURNING id`, time.Now().Add(-InboxLife).UnixMicro())
	if err == nil {
		_, err = s.deleteInBatches(ctx, `DELETE FROM inbox WHERE id IN (
			SELECT id FROM inbox WHERE id >= :from AND kind = '' AND seen < :cutoff ORDER BY id LIMIT :batch) RETURNING id`, time.Now().Add(-ShownAtLeast).Unix())
	}
	if err != nil {
		return err
	}
	return s.write(ctx, execution(`DELETE FROM lobby_chat WHERE sent <= ?1; DELETE FROM chat_log WHERE sent <= ?1; DELETE FROM reports WHERE closed <= ?2`,
		[]any{time.Now().Add(-LobbyChatLife).UnixMicro(), time.Now().Add(-ClosedReportLife).Unix()}))
}
