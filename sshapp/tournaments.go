package sshapp

import (
	"context"
	"fmt"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sshapp/internal/tui"
)

// enter puts a visit in a tournament, or among its spectators.
func (s *session) enter(ctx context.Context, visit *arcade.Visit, start tui.Start) error {
	if start.Watch {
		return visit.FollowTournament(ctx, start.Tournament, tournament.EveryMatch)
	}
	// Following first means that a mistyped name makes no account.
	err := visit.FollowTournament(ctx, start.Tournament, tournament.OnlyBracket)
	if err == nil && visit.CanRegister() {
		err = visit.RegisterLike(ctx, s.user)
	}
	if err == nil {
		err = visit.EnterTournament(ctx, start.Tournament)
	}
	if refusal.Code(err) == "entries_closed" {
		return fmt.Errorf("%w\n    %s", err, visit.Arcade.Address.SSHCommand(s.arrival, "tournament", "watch", start.Tournament))
	}
	return err
}

// register gives a new key an account, for a command that needs one.
func (s *session) register(ctx context.Context, caller accounts.Caller) (accounts.Caller, error) {
	if caller.Account.ID != 0 || caller.Key == "" {
		return caller, nil
	}
	visit, err := s.server.arcade.Admit(caller)
	if err != nil {
		return caller, err
	}
	defer visit.Close()
	if err := visit.RegisterLike(ctx, s.user); err != nil {
		return caller, err
	}
	return s.server.arcade.Identify(ctx, s.arrival)
}
