package tournament_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

func callerOf(c *club, name string) accounts.Caller {
	caller, err := c.Identify(c.t.Context(), site.ByKey(name))
	site.Must(c.t, err)
	return caller
}

func TestABadPlanIsRefusedWithItsCause(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		for says, plan := range map[string]bracket.Plan{
			"letters, digits and hyphens": {Name: "cup.1"},
			"up to 27":                    {Name: "a234567890123456789012345678"},
			"Choose from: push":           {Name: "cup", Options: spec.Options{Game: "chess"}},
			"knockout, league":            {Name: "cup", Format: "swiss"},
			"1 to 9 rounds":               {Name: "cup", BestOf: 10},
			"no built-in bots":            {Name: "cup", Options: spec.Options{Bots: "easy"}},
			"Nobody wins":                 {Name: "cup", Options: spec.Options{Mode: "together"}},
			"at least 2 seats":            {Name: "cup", Options: spec.Options{Seats: 1}},
			`not "7"`:                     {Name: "cup", Options: spec.Options{Seats: 7}},
			"are duels":                   {Name: "cup", Format: bracket.League, Options: spec.Options{Seats: 4}},
			"two sides":                   {Name: "cup", Options: spec.Options{Mode: "sides", Seats: 4}},
		} {
			if err := request.CreateTournament.Do(t.Context(), c.player("olga"), plan); err == nil || !strings.Contains(err.Error(), says) {
				t.Errorf("%+v: got %v, want %q", plan, err, says)
			}
		}
	})
}

func TestAnAccountHasThreeTournamentsAndKeepsTheirNames(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		create := func(by, name string) error {
			return request.CreateTournament.Do(t.Context(), c.player(by), bracket.Plan{Name: name})
		}
		for _, name := range []string{"cup", "two", "three"} {
			site.Must(t, create("olga", name))
		}
		site.Refused(t, create("olga", "four"), "too_many_tournaments", "cup, two, three")
		site.Refused(t, create("ada", "Cup"), "name_taken", "already")
		site.Must(t, c.order("olga", "cancel", 0))
		site.Refused(t, create("ada", "cup"), "name_taken", "for a week")
		site.Must(t, create("olga", "cup"))
		site.Want(t, "the name leads to the new one", c.cup().State, "open")
	})
}

func TestOnlyAListedTournamentOfAnAdminIsRated(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		for name, by := range map[string]string{"cup": "boss", "hidden": "boss", "own": "olga"} {
			site.Must(t, request.CreateTournament.Do(t.Context(), c.player(by), bracket.Plan{Name: name, Unlisted: name == "hidden"}))
		}
		list, err := request.ListTournaments.Ask(t.Context(), c.player("boss"), nil)
		site.Must(t, err)
		for _, each := range list.Tournaments {
			site.Want(t, each.Name+" is rated", each.Rated, each.Name == "cup")
		}
		public, err := request.ListTournaments.Ask(t.Context(), c.player("ada"), nil)
		site.Must(t, err)
		site.Want(t, "listed for the admin, and for others", fmt.Sprint(len(list.Tournaments), len(public.Tournaments)), "3 2")

		c.strong["bob"] = true
		for _, name := range []string{"cup", "own"} {
			site.Must(t, request.EnterTournament.Do(t.Context(), c.player("ada"), name))
			site.Must(t, request.EnterTournament.Do(t.Context(), c.player("bob"), name))
			site.Must(t, request.OrderTournament.Do(t.Context(), c.player("boss"), &protocol.OrderTournament{Tournament: name, Order: "start"}))
			c.finish()
		}
		own, err := c.Tournaments.Show(t.Context(), "own")
		site.Must(t, err)
		site.Want(t, "the first seed of the next one", own.Matches[0].Players[0].Name, "bob")
	})
}

func TestEntriesAreForAccountsUntilTheStart(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		enter := func(name string) error { return request.EnterTournament.Do(t.Context(), c.player(name), "cup") }
		site.Refused(t, enter("ada"), "not_found", "no tournament")
		c.create(cup, "ada", "ada", "troll")
		guest, err := c.Admit(accounts.Caller{Arrival: site.Keyless()})
		site.Must(t, err)
		site.Refused(t, request.EnterTournament.Do(t.Context(), guest, "cup"), "guest", "account")
		site.Must(t, c.order("olga", "drop", 0, "TROLL"))
		site.Refused(t, enter("troll"), "dropped", "taken you out")
		site.Refused(t, c.order("olga", "start", 0), "not_now", "has 1")
		site.Must(t, c.order("ada", "withdraw", 0))
		for i := range bracket.MaxEntrants {
			site.Must(t, enter(fmt.Sprint("player", i)))
		}
		site.Refused(t, enter("ada"), "entries_closed", "full")
		site.Refused(t, c.order("ada", "start", 0), "not_organiser", "Only the organiser")
		site.Must(t, c.order("olga", "start", 0))
		site.Refused(t, enter("ada"), "entries_closed", "started without you")
		site.Refused(t, c.order("olga", "start", 0), "not_now", "is running")
		site.Refused(t, c.order("olga", "enter", 0), "bad_command", "Choose from")
	})
}

func TestAPauseLetsRoundsEndAndStopsTheClock(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.strong["ada"] = true
		c.start(cup, "ada", "bob", "cy", "di")
		c.disconnect("cy")
		c.reach(c.player("ada"), "cup.1 playing")
		site.Must(t, c.order("olga", "pause", 0))
		c.pass(5 * time.Minute)
		site.Want(t, "results", c.results(), "ada wins|to come|to come")
		c.wantTold("bob", "cup is paused.")
		site.Must(t, c.order("olga", "resume", 0))
		c.finish()
		site.Want(t, "results", c.results(), "ada wins|bob wins by forfeit|ada wins")
	})
}

func TestACorrectionSendsTheRightPlayerOn(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.strong = map[string]bool{"bob": true}
		c.start(cup, "ada", "bob", "cy")
		site.Refused(t, c.order("olga", "award", 3, "ada"), "not_now", "not all known")
		c.reach(c.player("bob"), "cup.3 playing")
		site.Refused(t, c.order("olga", "award", 0, "cy"), "not_found", "matches 1 to 3")
		site.Refused(t, c.order("olga", "award", 2, "ada"), "not_found", "not in match 2")
		site.Refused(t, c.order("olga", "award", 2, "cy", "bob"), "bad_option", "one winner")
		site.Must(t, c.order("olga", "award", 2, "cy"))
		c.strong["cy"] = true
		c.finish()
		site.Want(t, "results", c.results(), "a bye for ada|cy wins by the organiser's ruling|cy wins")
		c.crash()
		c.open()
		site.Must(t, c.order("olga", "award", 3, "ada"))
		site.Want(t, "the winner, corrected after the end", c.cup().Winner, "ada")
	})
}

func TestCancellingEndsTheRoundsWithNoWinner(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.start(cup, "ada", "bob")
		c.reach(c.player("ada"), "cup.1 playing")
		site.Must(t, c.order("boss", "cancel", 0))
		c.pass(time.Second)
		c.wantTold("ada", "cup is cancelled.")
		site.Want(t, "state and winner", c.cup().State+c.cup().Winner, "done")
	})
}

func TestOptionsCanBeChangedUntilTheStart(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		say := func(by, line string) error {
			return request.Say.Do(t.Context(), c.player(by), &protocol.Say{Text: line})
		}
		other := site.Push
		other.Name, other.RoundTime = "shove", time.Minute
		c.Hub.SetGames([]sim.Game{site.Push, other})
		site.Must(t, say("boss", "/tournament create cup --best-of 3 --time 90s --seats 3"))
		site.Must(t, request.EnterTournament.Do(t.Context(), c.player("ada"), "cup"))
		site.Must(t, say("boss", "/tournament set cup --game shove"))
		c.pass(time.Second)
		site.Want(t, "what ada sees", c.brackets[c.player("ada")].Tournament.Summary, "shove solo, knockout, heats of 3, best of 3, 1:30 rounds, rated")

		site.Refused(t, say("boss", "/tournament set cup --format league"), "bad_option", "2 seats")
		site.Refused(t, say("boss", "/tournament set cup"), "bad_command", "Name an option")
		site.Refused(t, say("ada", "/tournament set cup --best-of 1"), "not_organiser", "Only the organiser")
		site.Must(t, say("boss", "/tournament set CUP --format league --seats 2 --game push --time 20s --unlisted"))
		c.crash()
		c.open()
		site.Want(t, "after a restart", fmt.Sprint(c.cup().Summary, " ", c.cup().Unlisted, len(c.cup().Entrants)), "push solo, league, best of 3, 0:20 rounds true 1")
		site.Must(t, say("boss", "/tournament set cup --listed"))
		site.Want(t, "rated, once it is listed again", c.cup().Rated, true)
		site.Must(t, request.EnterTournament.Do(t.Context(), c.player("bob"), "cup"))
		site.Must(t, c.order("boss", "start", 0))
		site.Refused(t, say("boss", "/tournament set cup --best-of 1"), "not_now", "can no longer be changed")
	})
}
