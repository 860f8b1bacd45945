package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"time"
)

// MaxChatLog is how many lines the log of public chat has, for as long as the lobby keeps its own.
const MaxChatLog = 5000

// A Person is an account, or with a negative ID a guest.
type Person struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

// A ChatLine is a line of chat, as admins read it.
type ChatLine struct {
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	// Speaker is zero for a guest from before a restart.
	Speaker int64  `json:"speaker,omitzero"`
	Name    string `json:"name"`
	Guest   bool   `json:"guest"`
	Channel string `json:"channel"`
	// Room is empty unless the line was said in a public one.
	Room string `json:"room"`
	Text string `json:"text"`
}

func (l *ChatLine) fields() []any {
	return []any{&l.ID, unixMicro{&l.Time}, &l.Speaker, &l.Name, &l.Guest, &l.Channel, &l.Room, &l.Text}
}

// A ChatQuery picks the latest Limit lines. Each other field narrows it, unless it is zero.
type ChatQuery struct {
	Line    string `json:"line,omitzero"`
	Speaker int64  `json:"speaker,omitzero"`
	// SaidAs is the name that the speaker had then. It finds a guest who has left.
	SaidAs string `json:"saidAs,omitzero"`
	// Room is a public room's name, or "lobby".
	Room  string `json:"room,omitzero"`
	Limit int    `json:"limit"`
}

// LogChat adds a public line, as soon as [Store.KeepLobbyChat] would. It never blocks.
func (s *Store) LogChat(line ChatLine) {
	s.chat.mu.Lock()
	defer s.chat.mu.Unlock()
	s.chat.log = append(s.chat.log[max(0, len(s.chat.log)+1-MaxChatLog):], line)
	s.scheduleChat()
}

// present returns the ID that a person has now, after any sign-up or merge.
func (l *ledger) present(id int64) int64 { return l.merges.follow(l.signUps.follow(id)) }

// appendToChatLog leaves out the lines of an account that has been deleted since they were said.
func (s *Store) appendToChatLog(tx *sql.Tx, lines []ChatLine) error {
	rows := make([][]any, len(lines))
	for i, l := range lines {
		rows[i] = []any{s.ledger.present(l.Speaker), l.ID, l.Time.UnixMicro(), l.Name, l.Room, l.Text}
	}
	encoded, _ := json.Marshal(rows) // plain values
	_, err := tx.Exec(`
		INSERT INTO chat_log (line, sent, speaker, guest, said_as, room, text)
		SELECT l.value ->> 1, l.value ->> 2, p.id, min(l.value ->> 0, 0), l.value ->> 3, l.value ->> 4, l.value ->> 5
		FROM json_each(?1) l LEFT JOIN players p ON p.id = l.value ->> 0 WHERE l.value ->> 0 < 0 OR p.id IS NOT NULL ORDER BY l.key;
		DELETE FROM chat_log WHERE rowid <= (SELECT max(rowid) FROM chat_log) - ?2`, string(encoded), MaxChatLog)
	return err
}

// saidBy is SQL for the lines of the person :speaker.
const saidBy = `(speaker = :speaker OR speaker IS NULL AND guest = :speaker AND sent >= :opened)`

func (s *Store) openedArg() sql.NamedArg { return sql.Named("opened", s.opened.UnixMicro()) }

// ChatLog returns public lines under their speakers' present names, the oldest first.
// Those of a banned account come only to a query that names it, or the line.
func (s *Store) ChatLog(ctx context.Context, q ChatQuery) ([]ChatLine, error) {
	s.saveChat(false)
	return s.chatLog(ctx, s.readers, q)
}

func (s *Store) chatLog(ctx context.Context, db querier, q ChatQuery) ([]ChatLine, error) {
	lines, err := list(ctx, db, (*ChatLine).fields, `
		SELECT line, sent, coalesce(speaker, guest * (sent >= :opened)), coalesce(p.name, said_as), speaker IS NULL, iif(room = '', 'lobby', 'room'), room, text
		FROM chat_log c LEFT JOIN players p ON p.id = speaker
		WHERE sent > :since AND :line IN ('', line) AND :room IN ('', iif(room = '', 'lobby', room)) AND (:name = '' OR said_as = :name COLLATE NOCASE)
		AND iif(:speaker = 0, :line <> '' OR NOT `+isBanned("p")+`, `+saidBy+`)
		ORDER BY sent DESC, c.rowid DESC LIMIT :limit`,
		s.openedArg(), sql.Named("since", time.Now().Add(-LobbyChatLife).UnixMicro()), sql.Named("line", q.Line), sql.Named("room", q.Room),
		sql.Named("name", q.SaidAs), sql.Named("speaker", q.Speaker), sql.Named("limit", q.Limit))
	slices.Reverse(lines)
	return lines, err
}

// FindLine returns the line with an ID, from the public chat or from a report, or [ErrNotFound].
func (s *Store) FindLine(ctx context.Context, id string) (ChatLine, error) {
	lines, err := s.ChatLog(ctx, ChatQuery{Line: id, Limit: 1})
	if err == nil && len(lines) == 0 {
		lines, err = s.reportLines(ctx, `line = :key`, id)
	}
	if err != nil {
		return ChatLine{}, err
	}
	if len(lines) == 0 || id == "" {
		return ChatLine{}, refuse(ErrNotFound, "There is no line %.16q. The command chat lists them.", id)
	}
	return lines[0], nil
}

// RemoveLines deletes one line from the log, and all of a speaker's unless that is zero. Reports keep their copies.
func (s *Store) RemoveLines(ctx context.Context, line string, speaker int64) error {
	// No save may have the lines in hand, since it would put them back.
	s.chat.saving.Lock()
	defer s.chat.saving.Unlock()
	s.chat.mu.Lock()
	s.chat.log = slices.DeleteFunc(s.chat.log, func(l ChatLine) bool { return l.ID == line || s.ledger.present(l.Speaker) == speaker })
	s.chat.mu.Unlock()
	if err := s.Health(); err != nil {
		return err
	}
	return s.write(ctx, execution(`DELETE FROM chat_log WHERE line = :line OR :speaker <> 0 AND `+saidBy,
		[]any{sql.Named("line", line), sql.Named("speaker", speaker), s.openedArg()}))
}

// claimGuestText gives what a guest has said and reported to their new account, so that it goes when that does.
func (s *Store) claimGuestText(tx *sql.Tx, guest, account int64) error {
	_, err := tx.Exec(`
		UPDATE chat_log SET speaker = ?2, guest = 0 WHERE speaker IS NULL AND guest = ?1 AND sent >= ?3;
		UPDATE reports SET reporter = ?2, reporter_guest = 0, reporter_name = '' WHERE reporter IS NULL AND reporter_guest = ?1 AND sent >= ?3;
		UPDATE reports SET reported = ?2, reported_guest = 0, reported_name = '' WHERE reported IS NULL AND reported_guest = ?1 AND sent >= ?3`,
		guest, account, s.opened.UnixMicro())
	return err
}
