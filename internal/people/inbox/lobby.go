package inbox

import (
	"context"

	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/store"
)

// RestoreLobby gives a hub that has just started the lobby's stored chat.
func RestoreLobby(ctx context.Context, h *hub.Hub, from repository.Store) error {
	stored, err := from.LobbyChat(ctx)
	var lines []room.Event
	for _, m := range stored {
		lines = append(lines, said(m, room.LobbyChat))
	}
	h.RestoreLobbyChat(lines, store.LobbyChatLife)
	return err
}

// KeepLobby stores the lobby's chat as it changes. It is for the process with the database, whose hub hears every node's lines.
func KeepLobby(h *hub.Hub, db *store.Store) {
	h.WatchLobbyChat(func(history room.History) {
		lines := make([]store.Message, len(history))
		for i, line := range history {
			lines[i] = messageFrom(line.From.Person, line.Text)
			lines[i].Sent, lines[i].Line = line.Time, line.Line
		}
		db.KeepLobbyChat(lines)
	})
}
