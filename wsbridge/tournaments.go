package wsbridge

import (
	"net/http"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/protocol"
)

// joinTournament sends a new account its token at once, since Joined may be long in coming.
func (s *session) joinTournament(join *protocol.Join) error {
	// Checking first means that a mistyped name makes no account.
	if s.visit == nil && join.Token == "" && !s.arcade.Private {
		if err := s.payer().Spend(limits.Report); err != nil {
			return err
		}
		if _, err := s.arcade.Tournaments.Show(s.running, join.Tournament); err != nil {
			return err
		}
	}
	if err := s.signIn(join.Name, join.Token, join.NewToken, join.Bot); err != nil {
		return err
	}
	if s.visit.Arrival().Token != s.knownToken {
		s.sendWelcome()
	}
	if join.Watch {
		return s.visit.FollowTournament(s.running, join.Tournament, tournament.EveryMatch)
	}
	return s.visit.EnterTournament(s.running, join.Tournament)
}

func (s *session) followTournament(m *protocol.FollowTournament) error {
	if m.Watch {
		return s.visit.FollowTournament(s.running, m.Tournament, tournament.EveryMatch)
	}
	return s.visit.FollowTournament(s.running, m.Tournament, tournament.OnlyBracket)
}

func (s *session) listTournaments() error {
	list, err := s.visit.Tournaments(s.running)
	if err == nil {
		s.send(protocol.ActionTournamentList, &protocol.TournamentList{Tournaments: list})
	}
	return err
}

func (s *session) createTournament(m *protocol.CreateTournament) error {
	return s.visit.CreateTournament(s.running, bracket.Plan{
		Name: m.Name, Format: bracket.Format(m.Format), BestOf: int(m.BestOf), Unlisted: m.Unlisted,
		Options: spec.Options{Game: m.Game, Mode: m.Mode, Map: m.Map, Seats: int(m.Seats), RoundTime: time.Duration(m.Seconds) * time.Second},
	})
}

func (s *session) sendBracket(b *protocol.TournamentStatus) {
	command, link := s.arcade.Address.TournamentInvite(s.visit.Arrival(), b.Tournament.Name)
	s.send(protocol.ActionTournamentStatus, &protocol.TournamentStatus{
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
