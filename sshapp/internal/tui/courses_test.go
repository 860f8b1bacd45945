package tui

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/autopilot"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestThePracticeNamesThePlayersOwnKeys(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", room.Request{Options: spec.Options{Game: "tanks", Mode: "practice"}})
		w.pass(4 * time.Second)
		ada.sees("1/8 Drive into the green ring, with WASD.", "One tap sets a course, which holds. X stops.")
		ada.golden("practice")
		ada.press(esc)
		ada.choose("Settings", "Steering")
		ada.press(esc)
		ada.sees("with KHJL.")
		for _, leg := range []struct {
			key  string
			time time.Duration
		}{{"l", 1500 * time.Millisecond}, {"k", 1800 * time.Millisecond}, {"l", 2 * time.Second}} {
			ada.press(leg.key)
			w.pass(leg.time)
		}
		ada.press("x")
		ada.sees("2/8 Turn to the orange target, and fire with Space.")
		ada.lacks("One tap")
		ada.press(esc)
		ada.choose("Settings", "Keys for tanks", "fire")
		ada.press("g", esc, esc)
		ada.sees("and fire with G.")
	})
}

func TestEnterLeadsFromTheEndOfThePracticeToAMatch(t *testing.T) {
	var automatic atomic.Bool
	automatic.Store(true)
	game := autopilot.Fit(tanks.Game(), &automatic)
	game.Name = "drill"
	inWorld(t, func(w *world) {
		ada := w.play("ada", room.Request{Options: spec.Options{Game: "drill", Mode: "practice"}})
		w.pass(time.Minute)
		automatic.Store(false)
		ada.sees("Well done!", "Enter play a match")
		ada.press(enter)
		ada.sees("drill ffa", "[bot]", "Three hits kill")
	}, game)
}

func TestATrialShowsItsTargetsAndTheNextMedal(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", room.Request{Options: spec.Options{Game: "tanks", Mode: "trial", Map: "citadel"}})
		w.pass(6 * time.Second)
		ada.sees("gold by 0:45", "to go", "shoot", "ram", "next")
		ada.golden("trial")
		w.pass(45 * time.Second)
		ada.sees("silver by 0:56")
	})
}
