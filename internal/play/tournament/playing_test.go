package tournament_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestPlayersWhoDoNothingAreToldAndSeated(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.strong["cy"] = true
		site.Must(t, c.player("bob").Join(room.Request{}))
		c.start(bracket.Plan{Name: "cup", BestOf: 3}, "ada", "bob", "cy")
		c.finish()
		c.reach(c.player("cy"), "lobby")
		c.pass(time.Second)
		site.Want(t, "results", c.results(), "a bye for ada|cy wins 2-0|cy wins 2-0")
		c.wantTold("bob", "cup, semi-final: you play cy.")
		c.wantTold("bob", "Semi-final: 1 of up to 3 rounds played (bob 0, cy 1).")
		c.wantTold("ada", "cy has won cup!")
		site.Want(t, "ada's note", c.brackets[c.player("ada")].Note, "You came 2nd of 3.")
		site.Want(t, "rooms left open", len(c.Hub.Rooms()), 0)
	})
}

func TestATieIsPlayedOnceMoreAndGoesToTheHigherSeed(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.start(cup, "ada", "bob")
		c.finish()
		c.wantTold("bob", "a tie, so one more round")
		site.Want(t, "results", c.results(), "ada wins a tie as the higher seed")
	})
}

func TestAHeatsTieIsPlayedByThoseInIt(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.strong = map[string]bool{"ada": true, "bob": true}
		c.start(bracket.Plan{Name: "cup", Options: spec.Options{Seats: 4}}, "ada", "bob", "cy", "di")
		c.reach(c.player("cy"), "cup.1 results")
		c.strong["ada"] = false
		c.reach(c.player("bob"), "cup.1 playing")
		site.Want(t, "cy", where(c.player("cy")), "lobby")
		c.finish()
		site.Want(t, "winner", c.cup().Winner, "bob")
	})
}

func TestANoShowForfeitsAfterAMinuteAndALatecomerIsSeated(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.create(cup, "ada", "bob", "cy", "di")
		c.disconnect("ada")
		c.disconnect("bob")
		site.Must(t, c.order("olga", "start", 0))
		c.pass(55 * time.Second)
		site.Want(t, "after 55 s", c.results(), "waiting for its players|waiting for its players|to come")
		c.player("bob")
		c.strong["bob"] = true
		c.pass(7 * time.Second)
		site.Want(t, "after 62 s", c.results(), "di wins by forfeit|bob wins|to come")
	})
}

func TestWhoeverLeavesTheirSeatIsNotForcedBackButMayReturn(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.start(cup, "ada", "bob")
		ada := c.player("ada")
		c.reach(ada, "cup.1 waiting")
		ada.Leave()
		c.pass(30 * time.Second)
		site.Want(t, "ada", where(ada), "lobby")
		site.Want(t, "her first choice", c.brackets[ada].Orders[0], "play")
		site.Must(t, request.EnterTournament.Do(t.Context(), ada, "CUP"))
		c.reach(ada, "cup.1 playing")
	})
}

func TestADroppedConnectionIsSeatedAgainInItsRound(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.strong["bob"] = true
		c.start(bracket.Plan{Name: "cup", Options: spec.Options{RoundTime: time.Minute}}, "ada", "bob")
		c.reach(c.player("bob"), "cup.1 playing")
		c.disconnect("bob")
		c.pass(10 * time.Second)
		c.player("bob")
		c.finish()
		site.Want(t, "results", c.results(), "bob wins")
	})
}

func TestTheProjectorFollowsTheMatchesAndIsNotSeated(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.create(cup, "ada", "bob", "cy")
		c.pass(time.Second)
		projector := c.connect("ada")
		site.Must(t, request.FollowTournament.Do(t.Context(), projector, request.Following{Name: "cup", Way: tournament.EveryMatch}))
		site.Must(t, c.order("olga", "start", 0))
		for _, place := range []string{"cup.2 playing", "lobby", "cup.3 playing"} {
			c.reach(projector, place)
		}
		site.Want(t, "ada's own connection", where(c.player("ada")), "cup.3 playing")
		site.Want(t, "the projector only watches", projector.Onlooker.Load(), true)
		projector.Leave()
		c.pass(8 * time.Second)
		c.poll(projector)
		site.Want(t, "after leaving", where(projector), "lobby")
		site.Want(t, "watching", c.brackets[projector].Watching, false)
	})
}

func TestSomeoneInTwoTournamentsPlaysOneMatchAtATime(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.strong["ada"] = true
		c.start(bracket.Plan{Name: "first", Options: spec.Options{RoundTime: 2 * time.Minute}}, "bob", "ada")
		c.start(cup, "cy", "ada")
		c.finish()
		c.wantTold("ada", "ada has won first!")
		site.Want(t, "results", c.results(), "ada wins")
	})
}

func TestAfterACrashNobodyForfeitsForTwoMinutes(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.strong["bob"] = true
		c.start(bracket.Plan{Name: "cup", BestOf: 3}, "ada", "bob")
		c.reach(c.player("ada"), "cup.1 results")
		c.reach(c.player("ada"), "cup.1 playing")
		c.crash()
		c.open()
		c.pass(115 * time.Second)
		site.Want(t, "results", c.results(), "1 of up to 3 rounds played")
		c.player("ada")
		c.player("bob")
		c.finish()
		site.Want(t, "results", c.results(), "bob wins 2-0")
	})
}

func TestAServerThatIsShuttingDownGivesNoForfeit(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.start(cup, "ada", "bob")
		c.disconnect("bob")
		c.Tournaments.Halt()
		c.pass(5 * time.Minute)
		site.Want(t, "state", c.cup().State, "running")
	})
}

func TestEntrantsKeepUpWithTheirAccounts(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.start(cup, "ada", "bob", "cy", "di")
		boss, err := c.Moderator.Admin(callerOf(c, "boss"))
		site.Must(t, err)
		site.Must(t, site.Err(boss.Ban(t.Context(), moderation.Order{Target: "ada"})))
		site.Must(t, request.DeleteAccount.Do(t.Context(), c.player("bob"), "bob"))
		site.Must(t, request.Rename.Do(t.Context(), c.player("cy"), "cyril"))
		c.pass(4 * time.Second)
		site.Want(t, "the first stage", c.cup().Matches[0].Progress+"|"+c.cup().Matches[1].Progress, "di wins by forfeit|cyril wins by forfeit")
		site.Want(t, "bob's name", c.cup().Matches[1].Players[0].Name, "(deleted)")
	})
}

func TestAMatchWaitsForARatedRoundToEnd(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		games := slices.Clone(c.Hub.Games())
		games[0].RoundTime = 3 * time.Minute
		c.Hub.SetGames(games)
		c.strong["bob"] = true
		c.create(cup, "ada", "bob")
		bob := c.player("bob")
		site.Must(t, bob.Join(room.Request{}))
		site.Must(t, c.player("stranger").Join(room.Request{}))
		c.pass(30 * time.Second)
		site.Must(t, c.order("olga", "start", 0))
		c.pass(2 * time.Minute)
		site.Want(t, "where they are", where(c.player("ada"))+", "+where(bob), "cup.1 waiting, push-1 playing")
		c.wantTold("bob", "Your match in cup is due. It waits until this round ends.")
		waiting := c.brackets[c.player("ada")]
		site.Want(t, "what ada is told", fmt.Sprint(waiting.ForfeitIn, " ", waiting.Note), "0 Your match waits for a player who is in a rated round, or out of reach.")
		c.reach(bob, "cup.1 playing")
		best := c.quick.Load().Standings[0]
		site.Want(t, "bob stayed, and won the rated round", best.Name == "bob" && best.Won && !best.Left, true)
	})
}

func TestThoseInAMatchAreToldWhenANoShowForfeits(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.create(cup, "ada", "bob")
		c.disconnect("bob")
		site.Must(t, c.order("olga", "start", 0))
		c.pass(20 * time.Second)
		ada := c.player("ada")
		site.Want(t, "ada's place and countdown", fmt.Sprint(where(ada), " ", c.brackets[ada].ForfeitIn >= 58), "cup.1 waiting true")
		site.Must(t, request.FollowTournament.Do(t.Context(), ada, request.Following{Name: "cup"}))
		c.poll(ada)
		site.Want(t, "the countdown 20 s later", c.brackets[ada].ForfeitIn, 40)
		c.player("bob")
		c.pass(2 * time.Second)
		site.Want(t, "the countdown once all are there", c.brackets[ada].ForfeitIn, 0)
	})
}

func TestAnOrganiserWhoPlaysIsKeptUpWithTheBracket(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.start(bracket.Plan{Name: "cup", Options: spec.Options{RoundTime: time.Minute}}, "olga", "bob", "cy", "di")
		olga, di := c.player("olga"), c.player("di")
		c.reach(olga, "cup.1 playing")
		site.Must(t, c.order("boss", "pause", 0))
		c.pass(2 * time.Second)
		site.Want(t, "olga and her rival know of the pause", fmt.Sprint(c.brackets[olga].Tournament.Paused, c.brackets[di].Tournament.Paused), "true false")
		site.Must(t, c.order("olga", "resume", 0))
		site.Want(t, "olga", where(olga), "cup.1 playing")
	})
}
