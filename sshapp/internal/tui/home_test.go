package tui

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
)

func TestTheHomeScreenFollowsTheEvening(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.sees("Nobody else just now")
		ada.sent()
		w.pass(time.Minute)
		if writes := ada.sent(); len(writes) > 0 {
			w.Errorf("with nothing new, it wrote %q", writes)
		}

		public := duel(2)
		public.Room, public.Options.RoundTime = "", 5*time.Second
		bob := w.member("bob")
		w.must(bob.Join(public))
		w.must(w.member("李小龙").Join(public))
		w.pass(aTick)
		w.must(w.member("cy").Join(room.Request{Room: "secret", Options: spec.Options{Game: "snakes"}}))
		w.must(bob.Say(room.LobbyChat, "anyone for a duel?"))
		w.pass(12 * time.Second)
		ada.sees("bob, 李小龙 playing tanks ffa", "cy playing snakes race", "bob: anyone for a duel?", "bob played tanks ffa")
		ada.lacks("secret")
		ada.golden("title-busy")
		ada.resize(80, 23)
		ada.sees("Settings", "Here", "Chat", "Lately", "Ctrl+C quit")

		ada.press("t", "me!", enter)
		ada.sees("─ Lobby ─", "ada: me!")
	})
}

func TestACrowdFitsTheHomeScreen(t *testing.T) {
	inWorld(t, func(w *world) {
		w.crowd(40)
		w.menu("ada").sees("guest-1001, guest-1002 +38 in the lobby")
	})
}

func TestPeopleAreFollowedInvitedAndChallengedFromTheList(t *testing.T) {
	inWorld(t, func(w *world) {
		bob, cy := w.menu("bob"), w.menu("cy")
		w.pass(time.Second)
		ada := w.menu("ada")
		ada.press("p", "f")
		ada.sees("You follow bob", "F unfollow")
		ada.golden("people")
		ada.press(down, enter)
		ada.choose("Challenge them")
		cy.sees("ada challenges you")

		ada.press(up, "i")
		bob.sees("ada invites you")

		bob.visit.Close()
		ada.visit.Leave()
		w.pass(time.Second)
		ada.press("p", down)
		ada.sees("► bob", "away")
		ada.press("f")
		ada.sees("You no longer follow bob.")
		ada.lacks("away")
	})
}

func TestANewcomerIsOfferedPracticeWithOneKey(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.sees("► Play tanks", "New here?", "N practice")
		ada.press("n")
		ada.sees("tanks practice")
		bob := w.menu("bob")
		bob.choose("Play alone")
		bob.golden("play-alone")
	})
}

func TestAReturningPlayerAnswersWithOneKey(t *testing.T) {
	inWorld(t, func(w *world) {
		run := func(name string, delay time.Duration) {
			p := w.play(name, room.Request{Options: spec.Options{Game: "dash", Map: "lane"}})
			w.pass(delay)
			p.press(" ")
			w.pass(5 * time.Second)
			p.sees("Finished")
			p.visit.Close()
		}
		run("ada", 6*time.Second)
		run("bob", 4*time.Second)
		for _, name := range []string{"cy", "dee"} {
			w.must(request.Say.Do(w.Context(), w.member(name), &protocol.Say{Text: "/msg ada see you on Friday"}))
		}
		w.must(w.member("dee").Say(room.LobbyChat, "anyone?"))
		w.pass(24 * time.Hour)

		visit := w.member("ada")
		visit.Arrive()
		ada := w.connect(visit, Terminal{}, request.Screen{})
		ada.golden("title-returning")
		ada.press("m")
		ada.sees("bob overtook you", "cy wrote: see you on Friday")
		ada.press(esc, "r")
		w.pass(5 * time.Second)
		ada.sees("(g) bob")
	}, site.Dash(20))
}
