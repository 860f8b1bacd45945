package tui

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
)

func TestMenuScreens(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.connect(w.admit("SHA256:key-of-ada"), Terminal{}, request.Screen{User: "ada"})
		ada.golden("welcome")
		w.pass(time.Second) // or the list of who is here may be from before she had a name
		ada.press(enter)
		ada.golden("title")
		w.connect(w.admit(""), Terminal{}, request.Screen{}).golden("title-guest")

		ada.choose("Play together", "Private room")
		ada.press("friday", down, down, right)
		ada.golden("private-room")
		ada.press(esc, esc)
		ada.choose("Account")
		ada.golden("account")
		ada.choose("Rename")
		ada.golden("rename")
		ada.press(esc, esc)
		ada.choose("Settings")
		ada.golden("settings")
		ada.choose("Keys for tanks")
		ada.golden("keys")
		ada.resize(40, 10)
		ada.golden("too-small")
	})
}

func TestLobbyAndStatsScreens(t *testing.T) {
	inWorld(t, func(w *world) {
		public := duel(2)
		public.Room, public.Options.RoundTime = "", 5*time.Second
		ada := w.menu("ada")
		w.must(ada.visit.Join(public))
		w.must(w.member("李小龙").Join(public))
		w.pass(aTick)
		w.kill(1, 2)

		eve := w.menu("eve")
		eve.choose("Lobby")
		eve.press("tanyone for snakes?" + enter)
		eve.golden("lobby")
		eve.choose("tanks-1")
		eve.golden("room-full")
		eve.press(esc, esc)

		w.pass(7 * time.Second)
		eve.choose("Leaderboards")
		eve.golden("leaderboard")
		eve.press(enter)
		eve.golden("profile")

		w.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{"SHA256:key-of-boss"}})
		w.connect(w.member("boss"), Terminal{}, request.Screen{Admin: true}).golden("admin")
	})
}

func TestMatchScreens(t *testing.T) {
	inWorld(t, func(w *world) {
		request := duel(3)
		request.Options.RoundTime = 20 * time.Second
		ada := w.play("ada", request)
		ada.golden("waiting")
		w.must(w.admit("").Join(request))
		robot := w.admit("SHA256:key-of-robot")
		w.must(robot.Register(w.Context(), "sixteen-letters1", true))
		w.must(robot.Join(request))
		w.pass(aTick)
		ada.golden("tanks-start")

		w.pass(4 * time.Second)
		w.kill(2, 3)
		w.kill(3, 1)
		ada.press(enter + "good shot" + enter + enter + "but wait")
		ada.golden("tanks-killed-typing")
		ada.press(esc)
		w.pass(2 * time.Second)
		for _, overlay := range [][2]string{{"scores", tab}, {"help", "?"}, {"menu", esc}, {"chat-history", pageUp}} {
			ada.press(overlay[1])
			ada.golden(overlay[0])
			ada.press(esc)
		}
		w.play("eve", room.Request{Room: "duel", Watch: true}).golden("watching")
		w.kill(2, 1)
		w.pass(14 * time.Second)
		ada.golden("results")
	})
}

func TestOtherGamesAndLooks(t *testing.T) {
	inWorld(t, func(w *world) {
		w.play("ada", room.Request{Room: "pit", Options: spec.Options{Game: "snakes", Bots: room.NoBots, Seats: 1}}).golden("snakes-countdown")

		teams := duel(2)
		teams.Options.Mode = "teams"
		w.must(w.member("bob").Join(teams))
		eve := w.member("eve")
		w.must(eve.Join(teams))
		w.pass(5 * time.Second)
		w.connect(eve, Terminal{Term: "vt100"}, request.Screen{Join: &teams}).golden("teams-ascii")
	})
}
