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
	Reach
}

// Reach says how an admin can act on someone who has no account. The store knows only of a deleted one.
type Reach struct {
	// Gone is set if the name no longer leads to them. It may be someone else's by now.
	Gone bool `json:"gone,omitzero"`
	// Address is a guest's, if the server still knows it.
	Address string `json:"address,omitzero"`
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

// validGuest is SQL for the guest's ID in a column, or zero if it may be another's by now. One process
// counts from 1 at each start. A cluster's IDs count from the clock, so they are large and outlast the home's restart.
func validGuest(column, sent string) string {
	return `(` + column + ` * (` + sent + ` >= :opened OR ` + column + ` < -(1 << 40)))`
}

// speakerID is SQL for who said a line of the log.
var speakerID = `coalesce(speaker, ` + validGuest("guest", "sent") + `)`

func (s *Store) openedArg() sql.NamedArg { return sql.Named("opened", s.opened.UnixMicro()) }

// ChatLog returns public lines under their speakers' present names, the oldest first.
// Those that a ban hides come only to a query that names their speaker, or the line.
func (s *Store) ChatLog(ctx context.Context, q ChatQuery) ([]ChatLine, error) {
	s.saveChat(false)
	return s.chatLog(ctx, s.readers, q)
}

func (s *Store) chatLog(ctx context.Context, db querier, q ChatQuery) ([]ChatLine, error) {
	lines, err := list(ctx, db, (*ChatLine).fields, `
		SELECT line, sent, `+speakerID+`, coalesce(p.name, said_as), speaker IS NULL, iif(room = '', 'lobby', 'room'), room, text
		FROM chat_log c LEFT JOIN players p ON p.id = speaker
		WHERE sent > :since AND :line IN ('', line) AND :room IN ('', iif(room = '', 'lobby', room)) AND (:name = '' OR said_as = :name COLLATE NOCASE)
		AND iif(:speaker = 0, :line <> '' OR (:name <> '' OR NOT hidden) AND NOT `+isBanned("p")+`, `+speakerID+` = :speaker)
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

// RemoveLines deletes one line from the log and the inboxes, and all of a speaker's unless that is zero. Reports keep their copies.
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
	return s.write(ctx, execution(`
		DELETE FROM chat_log WHERE line = :line OR :speaker <> 0 AND `+speakerID+` = :speaker;
		DELETE FROM inbox WHERE kind = '' AND (:line <> '' AND line = :line OR sender = :speaker)`,
		[]any{sql.Named("line", line), sql.Named("speaker", speaker), s.openedArg()}))
}

// HideLines is for those whose address is banned. Their messages leave the inboxes, and their public
// lines stay for an admin who asks for them by name.
func (s *Store) HideLines(ctx context.Context, speakers []int64) error {
	s.saveChat(false)
	if err := s.Health(); err != nil {
		return err
	}
	ids, _ := json.Marshal(speakers) // numbers always encode
	return s.write(ctx, execution(`
		UPDATE chat_log SET hidden = 1 WHERE `+speakerID+` IN (SELECT value FROM json_each(:ids));
		DELETE FROM inbox WHERE kind = '' AND sender IN (SELECT value FROM json_each(:ids))`, []any{sql.Named("ids", string(ids)), s.openedArg()}))
}

// claimGuestText gives what a guest has said and reported to their new account, so that it goes when that does.
func (s *Store) claimGuestText(tx *sql.Tx, guest, account int64) error {
	_, err := tx.Exec(`
		UPDATE chat_log SET speaker = :account, guest = 0 WHERE speaker IS NULL AND guest = :guest AND `+speakerID+` = :guest;
		UPDATE reports AS r SET reporter = :account, reporter_guest = 0, reporter_name = '' WHERE reporter IS NULL AND `+reporterID+` = :guest;
		UPDATE reports AS r SET reported = :account, reported_guest = 0, reported_name = '' WHERE reported IS NULL AND `+reportedID+` = :guest`,
		sql.Named("guest", guest), sql.Named("account", account), s.openedArg())
	return err
}
