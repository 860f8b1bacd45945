package wsbridge

import (
	"net/http"

	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/protocol"
)

func (s *session) sendBracket(id uint32, b *protocol.TournamentStatus) {
	command, link := s.arcade.Address.TournamentInvite(s.visit.Arrival(), b.Tournament.Name)
	s.answer(id, protocol.ActionTournamentStatus, &protocol.TournamentStatus{
		Tournament: b.Tournament, Note: b.Note, Orders: b.Orders, Watching: b.Watching, HasResults: b.HasResults, InviteSsh: command, InviteUrl: link,
	})
}

func (b *Bridge) tournament(r *http.Request) (any, error) {
	shown, err := b.arcade.Tournaments.Show(r.Context(), r.PathValue("name"))
	if err != nil {
		return nil, err
	}
	return tournament.JSON(shown)
}
