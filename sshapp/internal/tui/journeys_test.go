package tui

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
)

func TestTwoEntersLeadIntoAMatch(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.connect(w.admit("SHA256:new"), Terminal{}, request.Screen{User: "ada"})
		ada.press(enter + enter + "d")
		ada.sees("tanks ffa", "►1 ada", "[bot]", "YOU", "@")
		w.wantMove(east)
		ada.press("x")
		w.pass(2 * time.Second)
		ada.lacks("YOU")
		ada.press(esc)
		ada.choose("Leave the room")
		ada.sees("Welcome, ada.")
	})
}

func TestANewcomerIsToldWhyANameIsRefused(t *testing.T) {
	inWorld(t, func(w *world) {
		w.member("ada")
		other := w.connect(w.admit("SHA256:new"), Terminal{}, request.Screen{User: "ada"})
		other.sees("ada2")
		other.press(backspace, enter)
		other.sees("taken", "What is your name?")
		other.press(esc)
		other.sees("You are a guest")
		other.choose("Account")
		other.choose("Choose a name")
		other.press("Eve" + enter)
		other.sees("Name        Eve", "this one")
		other.choose("Rename")
		other.press("x" + enter)
		other.sees("─ Rename ─")
		other.press("ena" + enter)
		other.sees("Name        xena")
	})
}

func TestALinkCodeJoinsAKeyWhichCanBeRemoved(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.choose("Account")
		ada.choose("Make a link code")
		code := regexp.MustCompile(`Link code +(\S+)`).FindStringSubmatch(ada.screen())[1]

		laptop := w.connect(w.admit("SHA256:laptop"), Terminal{}, request.Screen{User: "ada"})
		laptop.press(tab, "WRONG"+enter)
		laptop.sees("That code is wrong")
		laptop.press("\x15", "\x1b[200~"+code+"\n\x1b[201~", enter)
		laptop.sees("You are signed in as ada.", "Play tanks")

		ada.press(esc, enter)
		ada.choose("Remove key     ssh-ed25519     SHA256:laptop")
		ada.choose("Remove it")
		ada.lacks("SHA256:laptop")
		<-laptop.done
		if laptop.farewell != "This device was removed from the account." {
			w.Errorf("farewell %q", laptop.farewell)
		}
	})
}

func TestAPrivateRoomIsMadeWaitsAndHasARematch(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.choose("Play together", "Private room")
		ada.press("\x15", enter)
		ada.sees("The room needs a name.")
		ada.press("ours", down, right, right, down, right, down, right, down, right, right, down, left, left, down, down, left, left, enter)
		ada.sees("Waiting for players", "ssh -t play.example.com tanks ours")
		info, _ := ada.visit.Room()
		if info.Mode.Name != "teams" || info.Map != "crossfire" || info.Options.Seats != 2 || info.Options.Bots != room.NoBots || info.Options.RoundTime != time.Minute {
			w.Fatalf("made %+v", info)
		}
		ada.press("r")
		w.pass(time.Minute)
		ada.sees("Results", "R rematch")
		ada.press("r")
		ada.lacks("Results")

		bob := w.menu("bob")
		bob.choose("Play together", "Private room")
		bob.press("ours", up, enter)
		bob.sees("watching", "ada")
		bob.press(esc)
		bob.choose("Take a seat")
		bob.sees("WASD drive")
	})
}

func TestSomeoneWhoFindsARoomFullGetsTheNextSeat(t *testing.T) {
	inWorld(t, func(w *world) {
		public := duel(1)
		public.Room = ""
		eve := w.menu("eve")
		eve.choose("Lobby")
		ada := w.play("ada", public)
		w.pass(time.Second)
		eve.choose("tanks-1")
		eve.choose("Watch, and take the next seat")
		eve.sees("The room is full.", "in line for a seat")
		ada.visit.Leave()
		w.pass(aTick)
		eve.sees("►1 eve", "WASD drive")
		eve.press(esc)
		eve.choose("Leave the room")
		eve.sees("─ Lobby ─")
	})
}

func TestASeatIsResumedOrTakenOver(t *testing.T) {
	inWorld(t, func(w *world) {
		w.play("ada", duel(1)).visit.Drop()
		second := w.menu("ada")
		second.sees("►1 ada")
		third := w.menu("ada")
		third.choose("Back to your seat")
		third.sees("►1 ada")
		<-second.done
		if second.exitCode != 1 {
			w.Errorf("the old window ended with %q, %d", second.farewell, second.exitCode)
		}
	})
}

func TestChatHasChannelsFadesHidesAndScrolls(t *testing.T) {
	inWorld(t, func(w *world) {
		teams := duel(3)
		teams.Options.Mode = "teams"
		ada, bob, cy, eve := w.play("ada", teams), w.play("bob", teams), w.play("cy", teams), w.menu("eve")
		ada.press(enter + tab + "flank" + enter)
		cy.sees("[team] ada: flank")
		bob.lacks("flank")
		ada.press("/msg eve psst" + enter)
		eve.sees("ada to you: psst")
		cy.press("h")
		cy.lacks("flank")
		cy.press("h")
		cy.sees("flank")
		w.pass(12 * time.Second)
		cy.lacks("flank")

		for range 6 {
			bob.press(enter + "spam" + enter)
		}
		bob.sees("Not sent: the limit is 5 lines")
		cy.press(pageUp)
		cy.sees("flank", "bob: spam")
		cy.press(pageUp)
		cy.lacks("│ bob: spam")
		cy.press(pageDown, pageDown)
		cy.lacks("flank")
	})
}

func TestAnIdlePlayerIsWarnedAndSentToTheMenu(t *testing.T) {
	inWorld(t, func(w *world) {
		request := duel(1)
		request.Options.RoundTime = time.Hour
		ada := w.play("ada", request)
		ada.press("h")
		accounts.Notify(w.arcade.People.Everyone(), "announcement", "Pizza is here.")
		w.pass(aTick)
		ada.sees("Pizza is here.")
		w.pass(3*time.Minute + time.Second)
		ada.sees("Play tanks", "3 minutes")
	})
}

func TestLeaderboardsSwitchGamePeriodAndKind(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.choose("Leaderboards")
		ada.press(right, tab, "b", down, enter)
		ada.sees("[snakes]", "[this week]", "[bots]", "Nobody is on this board yet.")
		ada.press(esc)
		ada.choose("Profile")
		ada.sees("No matches yet.")
	})
}

func TestTheAdminScreenIsLiveAndOnlyForAdmins(t *testing.T) {
	inWorld(t, func(w *world) {
		w.arcade.Moderator.SetKeys(moderation.Keys{Admins: []string{"SHA256:key-of-boss"}})
		w.menu("eve").lacks("Admin")
		boss := w.menu("boss")
		boss.choose("Admin")
		ada := w.play("ada", duel(2))
		ada.visit.SetLatency(123 * time.Millisecond)
		ada.visit.CountSent(5000)
		w.pass(time.Second)
		boss.sees("connected 3", "duel", "123", "5.0 kB/s")
		w.pass(time.Second)
		ada.sees("123 ms")
		boss.press("o")
		boss.sees("duel", "waiting")
		boss.press(tab, down)
		boss.sees("► eve")
		w.arcade.Moderator.SetKeys(moderation.Keys{})
		w.pass(time.Second)
		boss.lacks("192.0.2.1")
	})
}

func TestADirectMessageShowsOnceOnAReturnToAKeptSeat(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.play("ada", duel(2)), w.play("bob", duel(2))
		w.pass(5 * time.Second)
		ada.visit.Drop()
		w.pass(time.Second)
		bob.press(enter, "/msg ada come back", enter)
		back := w.member("ada")
		back.Arrive()
		ada = w.connect(back, Terminal{}, request.Screen{})
		w.pass(time.Second)
		ada.resize(80, 30) // for more rows of chat
		if times := strings.Count(ada.screen(), "come back"); times != 1 {
			w.Errorf("it shows %d times:\n%s", times, ada.screen())
		}
	})
}
