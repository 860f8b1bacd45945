package tui

import (
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
)

var quickMatch = room.Request{Options: spec.Options{Game: "tanks"}}

func (p *player) hasQuit() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

func TestLeavingARatedRoundAsksFirst(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.play("ada", quickMatch), w.play("bob", quickMatch)
		w.pass(5 * time.Second)
		for _, label := range []string{"Leave the room", "Quit"} {
			ada.press(esc)
			ada.choose(label)
			ada.sees("may forfeit this rated round", "► Back")
			ada.press(enter, esc)
		}
		ada.press(ctrlC)
		ada.sees("Ctrl+C again")
		w.pass(secondInterruptTime)
		ada.press(ctrlC)
		if _, seated := ada.visit.Room(); !seated || ada.hasQuit() {
			w.Fatal("ada left without being asked")
		}

		second := w.menu("ada")
		second.choose("Play snakes")
		second.sees("You have a seat in tanks-1", "► Back")

		ada.press(ctrlC)
		if !ada.hasQuit() {
			w.Error("a second Ctrl+C did not quit")
		}
		ada.visit.Close()
		w.pass(time.Second)
		bob.press(ctrlC) // only bots are left
		if !bob.hasQuit() {
			w.Error("bob was asked, with nothing at stake")
		}
	})
}

// inRoomOfThree returns the owner of a room whose round is in play.
func (w *world) inRoomOfThree() *player {
	ada := w.play("ada", duel(3))
	w.must(w.member("bob").Join(duel(3)))
	w.must(w.member("cy").Join(duel(3)))
	w.pass(5 * time.Second)
	return ada
}

func TestARepeatedEnterNeverDoesTheOppositeOrHitsAnother(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.inRoomOfThree()
		ada.press("o")
		ada.choose("Lock the room")
		ada.press(enter, "o")
		ada.sees("It is locked.")

		ada.choose("People")
		ada.moveTo("bob")
		ada.press(enter, enter, enter, enter)
		ada.lacks("kept out")
		ada.press(enter)
		ada.choose("Kick, and keep out")
		ada.press(enter, enter, enter, enter)
		ada.sees("► bob                      kept out")

		ada.moveTo("cy")
		cy := w.member("cy")
		w.must(cy.Join(duel(3)))
		cy.Leave()
		w.pass(time.Second)
		ada.press(enter)
		ada.sees("People in room duel")
		ada.lacks("►")
	})
}

func TestWhatCannotBeUndoneAsksFirstAlsoWhenTyped(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.inRoomOfThree()
		for line, question := range map[string]string{"/restart": "nobody wins it", "/RESET": "from nothing", "/owner bob": "bob becomes its owner"} {
			ada.types(line + enter)
			ada.sees(question, "► Back")
			ada.press(enter)
		}
		ada.press("o")
		ada.choose("Restart the round")
		ada.sees("nobody wins it")
		ada.press(enter)
		ada.sees("ada owns it.", "► Restart the round")
		ada.choose("People")
		ada.choose("bob")
		ada.choose("Make them the owner")
		ada.choose("Hand it over")
		ada.press(esc)
		ada.sees("bob owns it.")
	})
}

func TestChangedOptionsApplyAtARestart(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.inRoomOfThree()
		change := func() {
			ada.press("o")
			ada.choose("Options")
			ada.moveTo("Mode")
			ada.press(right)
		}
		wantMode := func(index int) {
			w.Helper()
			w.pass(5 * time.Second)
			if info, _ := ada.visit.Room(); info.Mode.Name != info.Game.Modes[index].Name {
				w.Errorf("the mode is %s, on\n%s", info.Mode.Name, ada.screen())
			}
			ada.lacks("Room duel")
		}
		change()
		ada.press(esc)
		ada.choose("Use them")
		ada.choose("Restart the round")
		ada.choose("Restart it")
		wantMode(1)

		change()
		ada.choose("Use them, and restart")
		ada.choose("Restart it")
		wantMode(2)
	})
}

func TestChatThatIsScrolledBackStaysWhileLinesCome(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.menu("ada"), w.member("bob")
		ada.choose("Lobby")
		say := func(from, to int) {
			for i := from; i < to; i++ {
				w.must(bob.Say(room.LobbyChat, fmt.Sprint("line ", i, ".")))
				w.pass(time.Second)
			}
		}
		say(0, 15)
		ada.press(pageUp)
		say(15, 18)
		ada.sees("line 9.")
		ada.lacks("line 10.")
		ada.press(pageDown, pageDown)
		ada.sees("line 17.")
	})
}

func TestLeavingATournamentsRoundAsksFirst(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.menu("ada"), w.member("bob")
		w.must(request.CreateTournament.Do(w.Context(), bob, bracket.Plan{Name: "cup", Options: spec.Options{Game: "tanks"}}))
		w.must(request.EnterTournament.Do(w.Context(), ada.visit, "cup"))
		w.must(request.EnterTournament.Do(w.Context(), bob, "cup"))
		w.must(request.OrderTournament.Do(w.Context(), bob, &protocol.OrderTournament{Tournament: "cup", Order: "start"}))
		w.pass(20 * time.Second)
		ada.press(esc)
		ada.choose("Leave the room")
		ada.sees("may forfeit your match in cup")
		ada.choose("Leave")
		if info, seated := ada.visit.Room(); seated {
			w.Errorf("ada is still in %s", info.Name)
		}
	})
}
