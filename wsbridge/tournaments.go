package wsbridge

import (
	"encoding/json"
	"net/http"

	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/protocol"
)

func (s *session) sendBracket(id uint32, b *protocol.TournamentStatus) {
	command, link := s.arcade.Address.TournamentInvite(s.visit.Arrival(), b.Tournament.Name)
	s.answer(id, protocol.ActionTournamentStatus, &protocol.TournamentStatus{
		Tournament: b.Tournament, Note: b.Note, Orders: b.Orders, Watching: b.Watching, HasResults: b.HasResults, ForfeitIn: b.ForfeitIn,
		InviteSsh: command, InviteUrl: link,
	})
}

var compactTournament = tournament.Format{Name: "JSON", Write: func(shown *protocol.Tournament) (string, error) {
	data, err := tournament.JSON(shown)
	if err == nil {
		data, err = json.Marshal(data)
	}
	return string(data) + "\n", err
}}

func (b *Bridge) tournament(r *http.Request) (any, error) {
	text, err := b.arcade.Tournaments.Document(r.Context(), b.arcade.Addresses.Guest(b.address(r), nil), r.PathValue("name"), compactTournament)
	return encodedJSON(text), err
}
