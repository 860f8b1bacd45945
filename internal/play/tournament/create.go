package tournament

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

const (
	// MaxName leaves room for the number of a match in the name of its room.
	MaxName = 27
	// MaxBestOf is the longest series.
	MaxBestOf = 9

	// nameKept is how long the name of a finished tournament stays its organiser's.
	nameKept = 7 * 24 * time.Hour
)

var namePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)

// An Actor is who asks. A guest's ID is zero.
type Actor struct {
	bracket.Account `json:"account"`
	Admin           bool `json:"admin"`
	Muted           bool `json:"muted"`
	// AddressGroup is needed only to make or reopen a tournament. Zero is not limited.
	AddressGroup int `json:"addressGroup,omitzero"`
}

// Create opens a tournament for entries. What the plan leaves out is filled in.
func (d *Director) Create(ctx context.Context, by Actor, plan bracket.Plan) error {
	if by.ID == 0 {
		return refusal.New("guest", "Only a player with an account can make a tournament. Come with an SSH key, or choose a name in a browser.")
	}
	if by.Muted && !plan.Unlisted {
		return refusal.New("muted", "You are muted, so you can make only an unlisted tournament.")
	}
	plan, err := d.complete(plan)
	if err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := cmp.Or(plan.Schedule.CheckAhead(time.Now()), d.checkName(ctx, by, plan.Name), d.checkLimits(by)); err != nil {
		return err
	}
	return d.add(ctx, &bracket.Tournament{Plan: plan, Organiser: by.Account, AddressGroup: by.AddressGroup, Rated: by.Admin && !plan.Unlisted})
}

// add stores a new tournament, and opens it for entries.
func (d *Director) add(ctx context.Context, made *bracket.Tournament) error {
	made.State, made.Created, made.Changed = bracket.Open, time.Now(), time.Now()
	if former := d.kept(made.Name); former != nil && former.OpenRoom != "" {
		made.OpenRoom, made.RoomUntil = former.OpenRoom, time.Now() // so that it is closed
	}
	if err := d.Store.AddTournament(ctx, made); err != nil {
		return store.Refusal(d.Log, err)
	}
	d.Log.Info("tournament made", "tournament", made.Name, "by", made.Organiser.Name)
	// Or the name would lead to the earlier one again, once this one has been forgotten.
	d.tournaments = slices.DeleteFunc(d.tournaments, func(t *managed) bool { return t.Name == made.Name })
	d.keep(newManaged(made))
	return nil
}

func (d *Director) complete(plan bracket.Plan) (bracket.Plan, error) {
	plan.Name, plan.Format, plan.BestOf = strings.ToLower(plan.Name), cmp.Or(plan.Format, bracket.Knockout), cmp.Or(plan.BestOf, 1)
	games := d.Hub.Games()
	plan.Options = plan.Or(spec.Options{Game: games[0].Name, Bots: spec.NoBots, Seats: 2})
	if err := d.Hub.Check(room.Request{Options: plan.Options}); err != nil {
		return plan, err
	}
	game := &games[slices.IndexFunc(games, func(g sim.Game) bool { return g.Name == plan.Game })]
	plan.Options = plan.Complete(game)
	return plan, check(plan, plan.ModeOf(game))
}

func check(plan bracket.Plan, mode sim.Mode) error {
	switch {
	case len(plan.Name) > MaxName || !namePattern.MatchString(plan.Name):
		return refusal.New("bad_name", "A tournament's name has up to %d letters, digits and hyphens, and does not start with a hyphen.", MaxName)
	case plan.Format != bracket.Knockout && plan.Format != bracket.League:
		return refusal.New("bad_option", "There is no format %.32q. Choose from: knockout, league.", plan.Format)
	case plan.BestOf < 1 || plan.BestOf > MaxBestOf:
		return refusal.New("bad_option", "A match is the best of 1 to %d rounds, not %d.", MaxBestOf, plan.BestOf)
	case plan.Bots != spec.NoBots || plan.BotCount != 0:
		return refusal.New("bad_option", "A tournament has no built-in bots. Programs enter as accounts.")
	case mode.Cooperative:
		return refusal.New("bad_option", "Nobody wins in the mode %s, so it cannot decide a match.", mode.Name)
	case plan.Seats < 2:
		return refusal.New("bad_option", "A match has at least 2 seats.")
	case plan.Seats > 2 && plan.Format == bracket.League:
		return refusal.New("bad_option", "A league's matches are duels, so they have 2 seats.")
	case plan.Seats > 2 && mode.Teams:
		return refusal.New("bad_option", "The mode %s has two sides, so its matches have 2 seats.", mode.Name)
	}
	return nil
}

func (d *Director) checkName(ctx context.Context, by Actor, name string) error {
	t, err := d.find(ctx, name)
	switch {
	case refusal.Code(err) == "not_found":
		return nil
	case err != nil:
		return err
	case t.Lasts() || len(t.Active) > 0:
		return refusal.New("name_taken", "There is a tournament %s already. Choose another name.", name)
	case !t.organisedBy(by) && time.Since(t.Changed) < nameKept:
		return refusal.New("name_taken", "The name %s stays its last organiser's for a week. Choose another.", name)
	}
	return nil
}
