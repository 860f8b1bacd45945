package notices_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/site"
)

type evening struct {
	site.Site
	t *testing.T
}

func onAQuietServer(t *testing.T, test func(*testing.T, evening)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(t, evening{site.Open(t, arcade.Config{}), t}) })
}

func (e evening) come(name string) *arcade.Visit {
	v := e.Player(name)
	v.Arrive()
	return v
}

func (e evening) play(v *arcade.Visit, name string) {
	site.Must(e.t, v.Join(room.Request{Room: name}))
	time.Sleep(time.Second)
}

// told checks the news that a visit has had since the last look, and returns the last action.
func (e evening) told(v *arcade.Visit, want ...string) (last notices.Action) {
	e.t.Helper()
	var got []string
	events, _, _ := v.Poll(nil)
	for _, event := range events {
		if action, ok := event.Payload.(notices.Action); ok {
			got, last = append(got, event.Text), action
		}
	}
	site.Want(e.t, "what "+v.Person().Name+" was told", strings.Join(got, " | "), strings.Join(want, " | "))
	return last
}

// together checks that the visits are playing in one room, and returns it.
func (e evening) together(a, b *arcade.Visit) room.Info {
	e.t.Helper()
	time.Sleep(5 * time.Second)
	info, _ := a.Room()
	other, _ := b.Room()
	if info.Name != other.Name || !a.Seated() || !b.Seated() || info.Phase != room.Playing {
		e.t.Fatalf("they are in %q, which is %s, and in %q", info.Name, info.Phase, other.Name)
	}
	return info
}

const adaCalls = "ada is looking for a game of tanks."

func TestSomeoneAloneHearsOfAnArrivalOnce(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada := e.come("ada")
		e.play(ada, "")
		bob := e.come("bob")
		e.told(ada, "bob is here.")
		e.come("bob").Close()
		bob.Drop()
		bob = e.come("bob")
		e.told(ada)

		guest := e.Arrive(site.Keyless())
		guest.Arrive()
		e.told(ada, guest.Person().Name+" is here.")
		guest.Drop()
		second := e.Arrive(site.Keyless())
		second.Arrive()
		e.told(ada, second.Person().Name+" is here.")
		bot := e.Arrive(site.ByKey("robo"))
		site.Must(t, bot.Register(t.Context(), "robo", true))
		bot.Arrive()
		e.told(ada)

		bob.Close()
		time.Sleep(2*time.Minute + time.Second)
		e.come("bob")
		e.told(ada, "bob is here.")
	})
}

func TestALineInTheLobbyLeadsToAMatchInTwoSteps(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		bob, ada := e.come("bob"), e.come("ada")
		e.play(ada, "secret-den")
		e.told(bob, "ada is here.")
		site.Must(t, e.Say(bob, "anyone?"))
		ask := e.told(ada, "bob in the lobby: anyone?")
		site.Must(t, e.Say(ada, ask.Command))
		site.Must(t, e.Say(bob, e.told(bob, "ada challenges you to tanks.").Command))
		e.together(ada, bob)
	})
}

func TestACallNamesNoPrivateRoomAndStandsAWhile(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob := e.Player("ada"), e.Player("bob")
		e.play(ada, "secret-den")
		site.Must(t, e.Say(ada, "/call"))
		site.Want(t, "where it leads", e.told(bob, adaCalls), notices.Action{Label: "challenge", Command: "/challenge ada tanks", Game: "tanks"})
		e.told(ada)
		e.told(e.come("cyd"), adaCalls)
		ada.Close()
		e.told(e.come("dee"))
	})
}

func TestNobodyIsPestered(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob, cyd, dee := e.Player("ada"), e.Player("bob"), e.Player("cyd"), e.Player("dee")
		site.Must(t, e.Say(bob, "/ignore ada"))
		site.Must(t, e.People.SaveSetting(cyd.Presence, notices.SettingNotices, notices.Off))
		site.Must(t, e.Say(ada, "/call"))
		site.Must(t, e.Say(ada, "/call"))
		site.Refused(t, e.Say(ada, "/call"), "rate_limited", "2 calls")
		e.told(bob)
		e.told(cyd)
		e.told(dee, adaCalls, adaCalls)

		site.Must(t, site.Err(e.Boss().Mute(t.Context(), moderation.Order{Target: "bob", Length: time.Hour})))
		site.Refused(t, e.Say(bob, "/call"), "muted", "muted")
		e.told(dee)
	})
}

func TestSomeoneWhoAppearsOfflineIsNeitherListedNorAnnounced(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		bob, ada := e.come("bob"), e.Player("ada")
		site.Must(t, e.People.SaveSetting(ada.Presence, accounts.SettingPresence, accounts.Offline))
		ada.Arrive()
		e.play(ada, "")
		e.told(bob)
		site.Want(t, "people listed", len(e.Reports.Online()), 1)
	})
}

func TestACallWaitsOutARatedRound(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob, cyd := e.Player("ada"), e.Player("bob"), e.Player("cyd")
		e.play(bob, "")
		e.play(cyd, "")
		time.Sleep(5 * time.Second)
		site.Want(t, "in a rated round", bob.InRatedRound(), true)
		e.play(ada, "den")
		site.Must(t, e.Say(ada, "/call"))
		time.Sleep(3 * time.Second)
		e.told(bob)
		bob.Leave()
		time.Sleep(2 * time.Second)
		e.told(bob, adaCalls)
	})
}

func TestAWaiterPassesOverItsOwnCallsAndThoseItIgnores(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada, bob, cyd := e.Player("ada"), e.Player("bob"), e.Player("cyd")
		caller, err := e.Identify(t.Context(), site.ByKey("cyd"))
		site.Must(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		call, err := e.AwaitCall(ctx, caller, func() {
			site.Must(t, e.Say(cyd, "/ignore bob"))
			for _, v := range []*arcade.Visit{cyd, bob, ada} {
				site.Must(t, e.Say(v, "/call"))
			}
		})
		site.Must(t, err)
		site.Want(t, "the call", call.Text, adaCalls)
	})
}
