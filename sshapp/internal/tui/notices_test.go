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
