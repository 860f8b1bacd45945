package sshapp

import (
	"context"
	"fmt"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// enter puts a visit in a tournament, or among its spectators.
func (s *session) enter(ctx context.Context, visit *arcade.Visit, start request.Screen) error {
	if start.Watch {
		return request.FollowTournament.Do(ctx, visit, request.Following{Name: start.Tournament, Way: tournament.EveryMatch})
	}
	// Following first means that a mistyped name makes no account.
	err := request.FollowTournament.Do(ctx, visit, request.Following{Name: start.Tournament, Way: tournament.OnlyBracket})
	if err == nil && visit.CanRegister() {
		err = visit.RegisterLike(ctx, s.user)
	}
	if err == nil {
		err = request.EnterTournament.Do(ctx, visit, start.Tournament)
	}
	if refusal.Code(err) == "entries_closed" {
		return fmt.Errorf("%w\n    %s", err, visit.Arcade.Address.SSHCommand(s.arrival, "tournament", "watch", start.Tournament))
	}
	return err
}
