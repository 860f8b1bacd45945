package notices_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/site"
)

const adaChallenges = "ada challenges you to tanks."

func (e evening) say(v *arcade.Visit, line string) {
	e.t.Helper()
	site.Must(e.t, e.Say(v, line))
}

// answerTo returns the text with which the server confirms an offer.
func (e evening) answerTo(v *arcade.Visit, line string) string {
	e.t.Helper()
	e.say(v, line)
	events, _, _ := v.Poll(nil)
	return events[len(events)-1].Text
}

func TestAChallengeIsRatedAndEachRepeatedWinIsWorthLess(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob := e.Player("ada"), e.Player("bob")
		var gains []int
		for range 2 {
			e.play(ada, "")
			e.say(ada, "/challenge BOB")
			e.say(bob, "/accept")
			info := e.together(ada, bob)
			if !info.Rated || info.Listed || info.Options.Seats != 2 || info.Options.Bots != spec.NoBots {
				t.Fatalf("the room is %+v", info)
			}
			time.Sleep(25 * time.Second)
			bob.Leave()
			time.Sleep(3 * time.Second)
			gains = append(gains, e.Count(`SELECT rating_change FROM match_results WHERE name = 'ada' AND room = '`+info.Name+`'`))
			ada.Leave()
		}
		// An even duel is worth 16, and a quarter of that against a new account.
		site.Want(t, "ada's gains", [2]int(gains), [2]int{4, 2})
		site.Want(t, "whether both are on the leaderboard", e.Count(`SELECT min(on_board) FROM totals`), 1)
	})
}

func TestAChallengeWithOtherOptionsNamesThemAndIsNotRated(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob := e.Player("ada"), e.Player("bob")
		for _, c := range []struct {
			words, terms string
			rated        bool
		}{
			{"tanks --mode ctf", "tanks ctf", true},
			{"--map canyon", "tanks, map canyon", false},
			{"mode teams bots easy", "tanks teams, bots easy", false},
		} {
			e.say(ada, "/challenge bob "+c.words)
			e.say(bob, e.told(bob, "ada challenges you to "+c.terms+".").Command)
			site.Want(t, "whether "+c.words+" is rated", e.together(ada, bob).Rated, c.rated)
			ada.Leave()
			bob.Leave()
		}
		site.Refused(t, e.Say(ada, "/challenge bob chess"), "bad_command", "chess")
		site.Refused(t, e.Say(ada, "/challenge bob --seats 1"), "bad_option", "two seats")
		site.Refused(t, e.Say(ada, "/challenge ada"), "bad_command", "That is you")
		site.Refused(t, e.Say(ada, "/challenge nobody"), "not_found", "no player named")
		site.Refused(t, e.Say(ada, "/challenge"), "bad_command", "NAME")
	})
}

func TestAnOfferEndsWhenItIsAnsweredOrOldOrItsMakerHasGone(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob, cyd := e.Player("ada"), e.Player("bob"), e.Player("cyd")
		gone := func() {
			t.Helper()
			site.Refused(t, e.Say(bob, "/accept ada"), "not_found", "no challenge")
		}
		e.say(ada, "/challenge bob")
		site.Refused(t, e.Say(cyd, "/accept ada"), "not_found", "no challenge")
		e.say(bob, "/decline")
		e.told(ada, "bob has declined your challenge.")
		gone()

		e.say(ada, "/challenge bob")
		time.Sleep(5 * time.Minute)
		gone()

		e.say(ada, "/challenge bob")
		e.say(ada, "/challenge cyd")
		e.say(cyd, "/challenge ada") // which is as good as accepting
		e.together(ada, cyd)
		gone()

		ada.Leave()
		e.say(ada, "/challenge bob")
		ada.Close()
		gone()
	})
}

func TestAnInvitationLeadsPastALockAndNamesNoRoom(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob := e.Player("ada"), e.Player("bob")
		e.play(ada, "secret-den")
		e.say(ada, "/lock")
		time.Sleep(time.Second)
		e.say(ada, "/invite bob")
		site.Want(t, "the action", e.told(bob, "ada invites you to play tanks."), notices.Action{Label: "accept", Command: "/accept ada"})
		e.say(bob, "/accept ada")
		site.Want(t, "where they are", e.together(ada, bob).Name, "secret-den")
	})
}

func TestAGuestWhoSignsUpIsStillReachedByTheKeyOfTheirArrival(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob := e.come("ada"), e.Arrive(site.ByKey("bob"))
		e.play(ada, "")
		bob.Arrive()
		ask := e.told(ada, bob.Person().Name+" is here.")
		site.Must(t, bob.Register(t.Context(), "bob", false))
		e.say(ada, ask.Command)
		e.say(bob, e.told(bob, "ada invites you to play tanks.").Command)
		site.Want(t, "where they are", e.together(ada, bob).Name, "tanks-1")
	})
}

func TestOffersCannotPester(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob, cyd, dee := e.Player("ada"), e.Player("bob"), e.Player("cyd"), e.Player("dee")
		e.say(bob, "/ignore ada")
		site.Must(t, e.People.SaveSetting(cyd.Presence, notices.SettingNotices, notices.Off))
		for _, to := range []*arcade.Visit{bob, cyd} {
			name := to.Person().Name
			site.Want(t, "what ada hears", e.answerTo(ada, "/challenge "+name), "Your challenge to "+name+" stands for five minutes.")
			e.say(ada, "/invite "+name)
			e.told(to)
			site.Refused(t, e.Say(to, "/accept"), "not_found", "no challenge")
			time.Sleep(5 * time.Second)
		}
		for range 4 {
			e.say(ada, "/challenge dee")
			time.Sleep(2 * time.Second)
		}
		site.Refused(t, e.Say(ada, "/challenge dee"), "rate_limited", "challenges")

		site.Must(t, site.Err(e.Boss().Mute(t.Context(), moderation.Order{Target: "ada", Length: time.Hour})))
		site.Refused(t, e.Say(ada, "/invite dee"), "muted", "muted")
		site.Refused(t, e.Say(dee, "/accept ada"), "not_found", "no challenge")
	})
}

func TestAnOfferWaitsOutARatedRoundAndTakesNobodyFromOne(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob, cyd, dee := e.Player("ada"), e.Player("bob"), e.Player("cyd"), e.Player("dee")
		e.say(bob, "/challenge dee")
		e.play(bob, "")
		e.play(cyd, "")
		rated := e.together(bob, cyd)
		e.say(ada, "/challenge bob")
		site.Refused(t, e.Say(bob, "/accept ada"), "bad_command", "forfeit")
		e.say(dee, "/accept")
		site.Want(t, "where bob is", e.together(bob, cyd).Name, rated.Name)
		site.Want(t, "dee knows why", site.Heard(dee, "bob cannot come just now"), true)
		e.told(bob)

		bob.Leave()
		time.Sleep(2 * time.Second)
		wanted, err := e.told(bob, adaChallenges, "dee has accepted your challenge.").Request(e.Hub.Games())
		site.Must(t, err)
		site.Must(t, bob.Join(wanted))
		e.together(bob, dee)
	})
}

func TestSomeoneWhoAppearsOfflineSeemsAbsent(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob := e.Player("ada"), e.Player("bob")
		bob.Close()
		absent := e.answerTo(ada, "/challenge bob")
		bob = e.come("bob")
		e.told(bob, adaChallenges)

		site.Must(t, e.People.SaveSetting(bob.Presence, accounts.SettingPresence, accounts.Offline))
		site.Want(t, "what ada hears", e.answerTo(ada, "/challenge bob"), absent)
		e.say(bob, "/decline")
		e.told(ada)
		time.Sleep(time.Second)
		site.Want(t, "ada sees when he was here", strings.Contains(e.answerTo(ada, "/stats bob"), "last seen"), false)
		site.Want(t, "bob sees when she was here", strings.Contains(e.answerTo(bob, "/stats ada"), "last seen"), true)
	})
}

func TestAChallengeEndsOnlyItsAddresseesWait(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada := e.Player("ada")
		e.Player("cyd").Close()
		caller, err := e.Identify(t.Context(), site.ByKey("bob")) // whose key has no account yet
		site.Must(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		n, err := e.AwaitCall(ctx, caller, func() {
			e.Player("bob").Close()
			e.say(ada, "/challenge cyd --mode ctf")
			e.say(ada, "/challenge bob")
		})
		site.Must(t, err)
		site.Want(t, "what ends it", n.Text+" "+strings.Join(n.Action.Words(), " "), adaChallenges+" accept ada")
	})
}

func TestAChallengesRoomOutlastsARestartAsRated(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob := e.Player("ada"), e.Player("bob")
		e.say(ada, "/challenge bob")
		e.say(bob, "/accept")
		name := e.together(ada, bob).Name
		e.Site = e.Restart()
		ada, bob = e.Player("ada"), e.Player("bob")
		site.Must(t, ada.Join(room.Request{Room: name}))
		site.Must(t, bob.Join(room.Request{Room: name}))
		site.Want(t, "rated", e.together(ada, bob).Rated, true)
	})
}
