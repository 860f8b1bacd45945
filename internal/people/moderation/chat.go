package moderation

import (
	"context"
	"errors"
	"strings"

	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// KeepChat logs the public chat. It is for the process with the database, whose hub hears every node's lines.
func KeepChat(h *hub.Hub, db *store.Store) {
	h.WatchPublicChat(func(line room.Event, in string) { db.LogChat(storedLine(line, in)) })
}

func storedLine(line room.Event, in string) store.ChatLine {
	return store.ChatLine{ID: line.Line, Time: line.Time, Speaker: line.From.ID, Name: line.From.Name, Channel: string(line.Channel), Room: in, Text: line.Text}
}

// Chat returns the latest public lines, the oldest first. A name or a room narrows them, unless it is empty.
func (a Admin) Chat(ctx context.Context, name, in string, limit int) ([]store.ChatLine, error) {
	query := store.ChatQuery{Room: strings.ToLower(in), Limit: limit}
	var missing error
	if name != "" {
		person, _, err := a.m.config.People.Find(ctx, name)
		switch {
		case refusal.Code(err) == "not_found":
			query.SaidAs, missing = name, err
		case err != nil:
			return nil, err
		}
		query.Speaker = person.ID
	}
	lines, err := a.m.config.Store.ChatLog(ctx, query)
	a.m.locateSpeakers(lines)
	if err == nil && len(lines) == 0 {
		return lines, missing
	}
	return lines, store.Refusal(a.m.config.Log, err)
}

// Remove takes a line off every screen, or with all every line of whoever said it.
func (a Admin) Remove(ctx context.Context, id string, all bool) (string, error) {
	line, err := a.m.config.Store.FindLine(ctx, strings.ToLower(id))
	if err != nil {
		return "", store.Refusal(a.m.config.Log, err)
	}
	removal, what := room.Removal{Line: line.ID}, "line "+line.ID
	switch {
	case all && line.Speaker == 0:
		return "", refusal.New("not_found", "%s was a guest before the server restarted, so their lines go only one at a time.", line.Name)
	case all:
		removal.Speakers, what = []int64{line.Speaker}, "every line"
	}
	remark := a.m.removeLines(ctx, removal)
	// The log has no chat in it, since its lines may wait in NATS.
	return a.Record("remove", line.Name, "Removed "+what+" of "+line.Name+".", line.Speaker) + remark + a.m.config.Peers.Caveat(), nil
}

// removeLines takes at most one speaker, and returns what an admin should know of how it went.
func (m *Moderator) removeLines(ctx context.Context, r room.Removal) (remark string) {
	m.config.Hub.RemoveLines(r)
	var speaker int64
	if len(r.Speakers) > 0 {
		speaker = r.Speakers[0]
	}
	err := m.config.Store.RemoveLines(context.WithoutCancel(ctx), r.Line, speaker)
	if err == nil {
		return ""
	}
	if !errors.Is(err, store.ErrUnavailable) {
		m.config.Log.Error("removed lines stay in the log of chat", "error", err)
	}
	return " (Players no longer see that, but the database takes no writes, so admins still do.)"
}
