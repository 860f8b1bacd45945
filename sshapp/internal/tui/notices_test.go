package tui

import (
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

const ctrlY = "\x19"

func publicMatch(game string) room.Request { return room.Request{Options: spec.Options{Game: game}} }

func (p *player) rang() bool { return strings.Contains(strings.Join(p.sent(), ""), "\a") }

func TestACallRingsAndOneKeyAnswersItFromAnotherGame(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob, cy := w.play("ada", publicMatch("tanks")), w.play("bob", publicMatch("snakes")), w.menu("cyd")
		ada.sees("Ctrl+Y call for opponents")
		ada.press(ctrlY)
		w.pass(aTick)
		ada.sees("Your call is out")
		ada.lacks("call for opponents")
		cy.sees("ada is looking for a game of tanks.  Ctrl+Y join")
		bob.sees("ada is looking for a game of tanks.  Ctrl+Y join")
		if sent := strings.Join(bob.sent(), ""); !strings.Contains(sent, saveTitle+"\x1b]2;* ada is looking") {
			t.Error("the title did not change")
		}
		bob.press(ctrlY)
		w.pass(aTick)
		if info, _ := bob.visit.Room(); info.Name != "tanks-1" || !strings.Contains(strings.Join(bob.sent(), ""), restoreTitle) {
			t.Errorf("bob is in %q, or his title was not put back", info.Name)
		}
		bob.lacks("is looking")
		w.pass(urgentNoticeTime)
		cy.lacks("is looking")
	})
}

func TestAMatchThatWasWaitedForRings(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(2))
		w.pass(5 * time.Second)
		if ada.rang() {
			t.Error("it rang while she waited")
		}
		bob := w.play("bob", duel(2))
		w.pass(time.Second)
		if waited, came := ada.rang(), bob.rang(); !waited || came {
			t.Errorf("it rang for ada: %v, and for bob: %v", waited, came)
		}
	})
}

func TestAChallengeIsMadeFromThePeopleOrTheResultsAndAnsweredWithOneKey(t *testing.T) {
	inWorld(t, func(w *world) {
		const ctrlX = "\x18"
		short := duel(2)
		short.Options.RoundTime = 20 * time.Second
		ada, bob := w.play("ada", short), w.play("bob", short)
		w.pass(time.Second)
		bob.press("o")
		bob.choose("People")
		bob.press("\r")
		bob.choose("Challenge them")
		w.pass(aTick)
		ada.sees("bob challenges you to tanks.  Ctrl+Y accept  Ctrl+X decline")
		ada.press(ctrlX)
		w.pass(aTick)
		ada.lacks("challenges you")
		bob.sees("ada has declined your challenge.")

		w.pass(25 * time.Second)
		ada.sees("P challenge")
		ada.press("p")
		w.pass(aTick)
		bob.sees("ada challenges you to tanks.")
		bob.press(ctrlY)
		w.pass(5 * time.Second)
		if !ada.visit.InRatedRound() || !bob.visit.InRatedRound() {
			t.Errorf("they are not in a rated round:\n%s\n%s", ada.screen(), bob.screen())
		}
		ada.lacks("Ctrl+Y")
	})
}
