package arcade

import (
	"context"
	"strings"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/protocol"
)

// Actor returns who a caller with no visit is to a tournament.
func (a *Arcade) Actor(caller accounts.Caller) tournament.Actor {
	account := caller.Account
	return tournament.Actor{
		Account: bracket.Account{ID: account.ID, Name: account.Name, Bot: account.Bot},
		Admin:   a.Moderator.IsAdmin(caller.Key),
		Muted:   caller.AddressMute.InForce() || account.ID != 0 && a.People.Record(account).Mute().InForce(),
	}
}

// CreateTournament is [tournament.Director.Create]. The payer is charged if it succeeds.
func (a *Arcade) CreateTournament(ctx context.Context, payer limits.Payer, by tournament.Actor, plan bracket.Plan) error {
	if err := payer.Check(limits.NewTournament); err != nil {
		return err
	}
	if err := a.Tournaments.Create(ctx, by, plan); err != nil {
		return err
	}
	payer.Owe(limits.NewTournament, 1)
	return nil
}

// TournamentInvite returns the command and the link that enter a tournament.
func (d Address) TournamentInvite(from accounts.Arrival, name string) (command, link string) {
	name = strings.ToLower(name)
	return d.SSHCommand(from, "tournament", "play", name), d.Page(from) + "?tournament=" + name
}

// CreateTournament makes a tournament, and follows it.
func (v *Visit) CreateTournament(ctx context.Context, plan bracket.Plan) error {
	d := v.Arcade.Tournaments
	if err := v.Payer().Spend(limits.TournamentOrder); err != nil {
		return err
	}
	if err := v.Arcade.CreateTournament(ctx, v.Payer(), d.ActorOf(v.Presence), plan); err != nil {
		return err
	}
	return d.Follow(ctx, v.Presence, plan.Name, tournament.OnlyBracket)
}

// Tournaments is [tournament.Director.List], paid for.
func (v *Visit) Tournaments(ctx context.Context) ([]*protocol.Tournament, error) {
	if err := v.Payer().Spend(limits.ListTournaments); err != nil {
		return nil, err
	}
	return v.Arcade.Tournaments.List(ctx, v.Arcade.Tournaments.ActorOf(v.Presence))
}

// EnterTournament is [tournament.Director.Enter], paid for.
func (v *Visit) EnterTournament(ctx context.Context, name string) error {
	if err := v.Payer().Spend(limits.Join); err != nil {
		return err
	}
	return v.Arcade.Tournaments.Enter(ctx, v.Presence, name)
}

// FollowTournament is [tournament.Director.Follow], paid for.
func (v *Visit) FollowTournament(ctx context.Context, name string, way tournament.Way) error {
	err := v.Payer().Spend(limits.Follow)
	if err != nil && name != "" { // stopping always works
		return err
	}
	return v.Arcade.Tournaments.Follow(ctx, v.Presence, name, way)
}

// OrderTournament changes a tournament, and follows it.
func (v *Visit) OrderTournament(ctx context.Context, order *protocol.OrderTournament) error {
	d := v.Arcade.Tournaments
	if err := v.Payer().Spend(limits.TournamentOrder); err != nil {
		return err
	}
	if _, err := d.Order(ctx, d.ActorOf(v.Presence), order); err != nil {
		return err
	}
	return d.Follow(ctx, v.Presence, order.Tournament, tournament.AsBefore)
}
