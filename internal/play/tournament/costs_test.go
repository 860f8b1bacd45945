package tournament_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
)

// startEmptyLeague starts one whose entrants have all gone away.
func (c *club) startEmptyLeague(name string, entrants int) {
	c.t.Helper()
	boss := c.Tournaments.ActorOf(c.player("boss").Presence)
	site.Must(c.t, c.Tournaments.Create(c.t.Context(), boss, bracket.Plan{Name: name, Format: bracket.League}))
	for i := range entrants {
		player := fmt.Sprint(name, "x", i)
		site.Must(c.t, site.Err(c.Tournaments.AddEntrant(c.t.Context(), c.Tournaments.ActorOf(c.player(player).Presence), name)))
		c.disconnect(player)
	}
	site.Must(c.t, site.Err(c.Tournaments.Order(c.t.Context(), boss, &protocol.OrderTournament{Tournament: name, Order: "start"})))
}

func TestALargeLeagueIsWrittenOutOncePerChangeAndPricedByItsSize(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.startEmptyLeague("cup", bracket.MaxEntrants)
		c.pass(time.Second)
		written := 0
		format := tournament.Format{Name: "test", Write: func(shown *protocol.Tournament) (string, error) {
			written++
			return fmt.Sprint(len(shown.Matches), " ", shown.Progress, " ", shown.Entrants[0].Online), nil
		}}
		read := func() string {
			text, err := c.Tournaments.Document(t.Context(), limits.Payer{}, "cup", format)
			site.Must(t, err)
			return text
		}
		site.Want(t, "twice the same", read()+"|"+read(), "2016 stage 1 of 63 false|2016 stage 1 of 63 false")
		site.Want(t, "times written", written, 1)
		site.Must(t, c.order("boss", "pause", 0))
		site.Want(t, "just after an order", read(), "2016 paused false")
		c.player("cupx0")
		site.Want(t, "just after an arrival", read(), "2016 paused true")

		answered := func(name string) (count int) {
			payer := limits.Alone(new(limits.Usage))
			for ; count < 200; count++ {
				if _, err := c.Tournaments.Document(t.Context(), payer, name, format); err != nil {
					site.Refused(t, err, "rate_limited", "units of brackets")
					break
				}
			}
			return count
		}
		c.start(bracket.Plan{Name: "small"}, "ada", "bob", "cy", "di")
		c.pass(time.Second)
		read()
		site.Want(t, "answers at once for the league, and for a small cup", fmt.Sprint(answered("cup"), answered("small")), "24 200")
	})
}

func TestEveryRequestForALargeLeagueDrawsOnTheOneBudget(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.startEmptyLeague("cup", bracket.MaxEntrants)
		boss := c.player("boss")
		boss.Payer().Owe(limits.KeptBracketRow, 1<<20)
		for _, err := range []error{
			request.FollowTournament.Do(t.Context(), boss, request.Following{Name: "cup"}),
			request.EnterTournament.Do(t.Context(), boss, "cup"),
			c.order("boss", "pause", 0),
			site.Err(request.ListTournaments.Ask(t.Context(), boss, nil)),
			request.Say.Do(t.Context(), boss, &protocol.Say{Text: "/tournament show cup"}),
		} {
			site.Refused(t, err, "rate_limited", "units of brackets")
		}
		site.Must(t, request.FollowTournament.Do(t.Context(), boss, request.Following{}))
	})
}

func TestAFollowerOfALargeLeagueIsNotSentEveryChange(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.startEmptyLeague("cup", bracket.MaxEntrants)
		fan, sent := c.player("fan"), map[*protocol.TournamentStatus]bool{}
		site.Must(t, request.FollowTournament.Do(t.Context(), fan, request.Following{Name: "cup"}))
		for i := range 9 {
			site.Must(t, c.order("boss", []string{"pause", "resume"}[i%2], 0))
			c.pass(time.Second)
			sent[c.brackets[fan]] = true
		}
		c.pass(3 * time.Second)
		if len(sent) > 4 || !c.brackets[fan].Tournament.Paused {
			t.Errorf("%d statuses were sent in 9 s, and the last says %q", len(sent), c.brackets[fan].Tournament.Progress)
		}
	})
}

func TestAWaveOfForfeitsIsOneSaveALeagueAndTheyTakeTurns(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		const leagues, entrants = 12, 8
		for i := range leagues {
			c.startEmptyLeague(fmt.Sprint("cup", i), entrants)
		}
		saves := func() (sum int) {
			for i := range leagues {
				live, err := c.Tournaments.Lookup(t.Context(), fmt.Sprint("cup", i))
				site.Must(t, err)
				sum += live.Version - entrants - 1
			}
			return sum
		}
		c.pass(61 * time.Second)
		if early := saves(); early == 0 || early >= leagues {
			t.Errorf("%d of %d leagues were saved in the first second", early, leagues)
		}
		c.pass(2 * time.Second)
		site.Want(t, "saves", saves(), leagues)
		list, err := request.ListTournaments.Ask(t.Context(), c.player("boss"), nil)
		site.Must(t, err)
		for _, each := range list.Tournaments {
			site.Want(t, each.Name, each.Progress, "stage 2 of 7")
		}
	})
}

func TestAFewAddressesCannotTakeEveryPlaceForTournaments(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		made := 0
		// fill has new accounts at an address make tournaments, until that is refused.
		fill := func(address string) (count int) {
			for ; ; count++ {
				arrival := site.ByKey(fmt.Sprint("key", made))
				arrival.Addr = netip.MustParseAddr(address)
				caller, err := c.Identify(t.Context(), arrival)
				site.Must(t, err)
				v, err := c.Admit(caller)
				site.Must(t, err)
				site.Must(t, v.Register(t.Context(), fmt.Sprint("maker", made), false))
				made++
				err = request.CreateTournament.Do(t.Context(), v, bracket.Plan{Name: fmt.Sprint("cup", made), Unlisted: true})
				v.Close()
				if err != nil {
					if refusal.Code(err) != "too_many_tournaments" || !strings.Contains(err.Error(), "address") {
						t.Fatal(err)
					}
					return count
				}
			}
		}
		c.Addresses.Max = 64
		site.Want(t, "from one address", fill("2001:db8::1"), 20)
		c.crash()
		c.open()
		c.Addresses.Max = 64
		site.Want(t, "from its neighbour, after a restart", fill("2001:db8::2"), 0)
		var counts []int
		for i := range 6 {
			counts = append(counts, fill(fmt.Sprint("192.0.2.", i)))
		}
		site.Want(t, "from more addresses", fmt.Sprint(counts), "[20 20 20 20 2 2]")
	})
}

func TestAFollowerGoesOnToATournamentThatIsMadeAgain(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.create(cup, "ada")
		site.Must(t, c.order("olga", "cancel", 0))
		c.pass(time.Minute)
		site.Want(t, "ada's note", c.brackets[c.player("ada")].Note, "It was cancelled.")
		c.create(bracket.Plan{Name: "cup", BestOf: 3})
		c.pass(time.Second)
		status := c.brackets[c.player("ada")]
		site.Want(t, "what she sees", fmt.Sprint(status.Tournament.State, " ", status.Tournament.BestOf, status.Orders), "open 3 [enter]")
	})
}

func TestANameLeadsToItsLatestTournamentOnceThatHasLeftMemory(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.start(cup, "ada", "bob")
		site.Must(t, c.order("olga", "award", 1, "ada"))
		c.pass(time.Second)
		c.create(cup)
		site.Must(t, c.order("olga", "cancel", 0))
		for _, name := range []string{"olga", "ada", "bob"} {
			c.disconnect(name)
		}
		c.pass(time.Minute)
		site.Want(t, "the tournament", c.cup().Progress, "cancelled")
	})
}
