package tui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

var (
	north, south = sim.Direction{Y: -1}, sim.Direction{Y: 1}
	east, west   = sim.Direction{X: 1}, sim.Direction{X: -1}
	still        = sim.Direction{}
)

func (w *world) wantMove(want sim.Direction) {
	w.Helper()
	if got := w.input().Move; got != want {
		w.Fatalf("moving %v, want %v", got, want)
	}
}

func (w *world) hasFired() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.ContainsFunc(w.inputs, func(input sim.Input) bool { return input.Buttons&sim.Fire != 0 })
}

func TestACourseHoldsWhileAimingAndFiring(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(1))
		ada.press("d" + "\x1bOA" + " ") // one packet
		w.pass(time.Second)
		if want := (sim.Input{Move: east, Aim: north, Buttons: sim.Assist}); w.input() != want || !w.hasFired() {
			w.Fatalf("input %+v, want %+v after a shot", w.input(), want)
		}
		ada.press("x", "f")
		w.wantMove(still)
		w.pass(2 * time.Second)
		ada.sees("autofire ─")
		w.pass(2 * time.Second)
		ada.sees("autofire parked")
	})
}

func TestCapsLockAndOtherAlphabetsSteerAndChat(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(1))
		for packet, want := range map[string]sim.Direction{"W": north, "ы": south, "Ф": west, "δ": east} {
			ada.press(packet)
			w.wantMove(want)
		}
		ada.press("x", enter+"Цыфв wasd"+enter)
		ada.sees("ada: Цыфв wasd")
		w.wantMove(still)
	})
}

func TestKeysActWhileHeldWhereReleasesAreReported(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(1))
		ada.press("\x1b[119;;119u")
		w.wantMove(north)
		ada.press("\x1b[119;1:3u")
		w.wantMove(still)
		ada.press("\x1b[1094::119;65;1062u", "\x1b[57441;2u", "\x1b[100;;100u", "\x1b[32;;32u") // Ц under Caps Lock, Shift, D, Space
		w.wantMove(sim.Direction{X: 1, Y: -1})
		if w.input().Buttons != sim.Fire {
			w.Fatalf("a held Space gives %+v", w.input())
		}
		ada.press("\x1b[O") // the window loses focus
		if w.input() != (sim.Input{}) {
			w.Fatalf("still %+v without focus", w.input())
		}
		ada.press("\x1b[13;129u\x1b[13;1:3u\x1b[104:72;130;72u\x1b[104;1:3u\x1b[105;129;105u\x1b[120;129;120u\x1b[127;129u\x1b[13;129u")
		ada.sees("ada: Hi\n")
	})
}

func TestASplitArrowIsAnArrow(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(1))
		_, _ = ada.keys.Write([]byte("\x1b"))
		w.pass(30 * time.Millisecond)
		ada.press("[A")
		ada.lacks("Back to the game")
		if got := w.input(); got.Aim != north || got.Move != still {
			w.Fatalf("input %+v", got)
		}
		ada.press("\x1b", "")
		ada.sees("Back to the game")
	})
}

func TestAPasteNeverSteersAndIsOneLineOfChat(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(1))
		page := strings.Repeat("we had a wasd quiz, except Friday\r\n", 3000)
		ada.press("\x1b[200~"+page+"\x1b[201~", page)
		w.wantMove(still)
		if w.hasFired() || len(w.inputs) != 1 {
			w.Fatalf("a paste gave the inputs %+v", w.inputs)
		}
		ada.lacks("room ›")

		ada.press(enter, "\x1b[200~"+page+"\x1b[201~")
		ada.sees("limit: 280 characters")
		ada.press(enter, enter, page, pageUp)
		if said := strings.Count(ada.screen(), "│ ada: we had"); said != 2 || len(w.inputs) != 1 {
			w.Fatalf("two pastes gave %d lines, and the inputs %+v", said, w.inputs)
		}
	})
}

func TestSteeringAndHeldKeysDrawNothingByThemselves(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(2))
		w.pass(3 * time.Second)
		ada.sent()
		ada.press(strings.Repeat("w", 5000), up, " ")
		if writes := ada.sent(); len(writes) > 0 {
			w.Fatalf("wrote %q", writes)
		}
		ada.press("r")
		ada.lacks("Waiting for players")
	})
}

func TestTwoQuickTurnsAreBothMade(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", room.Request{Room: "pit", Options: spec.Options{Game: "snakes", Bots: room.NoBots, Seats: 1}})
		w.pass(4 * time.Second)
		ada.press(left+"s", "", "")
		if got := w.inputs[len(w.inputs)-2:]; got[0].Move != west || got[1].Move != south {
			w.Fatalf("inputs %+v", w.inputs)
		}
	})
}

func TestTheMouseAimsOnlyWhenTurnedOn(t *testing.T) {
	inWorld(t, func(w *world) {
		const clickInCorner = "\x1b[<0;1;1M"
		ada := w.play("ada", duel(1))
		ada.press(clickInCorner)
		if w.hasFired() {
			w.Fatal("the mouse fired while it was off")
		}
		ada.press(esc)
		ada.choose("Settings")
		ada.choose("Mouse aim")
		ada.press(esc, clickInCorner)
		if got := w.input(); got.Buttons != sim.Fire || got.Aim.X >= 0 || got.Aim.Y >= 0 {
			w.Fatalf("a click gave %+v", got)
		}
		ada.press("\x1b[<0;1;1m")
		if w.input().Buttons != 0 {
			w.Fatalf("letting go gave %+v", w.input())
		}
	})
}

func TestLayoutAndKeysAreSavedOnTheAccount(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.choose("Settings")
		ada.choose("Keyboard")
		ada.sees("AZERTY", "ZQSD")
		ada.choose("Keys for tanks")
		ada.choose("drive down")
		ada.press("r")
		ada.sees("That key cannot be a control")
		ada.press(enter, "k", down, enter, "l", backspace, ctrlC)
		w.pass(2 * time.Second)

		again := w.play("ada", duel(1))
		again.sees("ZQKD drive")
		for packet, want := range map[string]sim.Direction{"z": north, "q": west, "k": south, "d": east} {
			again.press(packet, "s")
			w.wantMove(want)
		}
	})
}

func TestInputWaitsForTheTickOnlyWhileItSteers(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(1))
		expect := func(where string, want bool) {
			w.Helper()
			w.pass(time.Second)
			if ada.inStep.Load() != want {
				w.Fatalf("%s: in step is %v", where, !want)
			}
		}
		expect("in the match", true)
		ada.press(enter)
		expect("typing a line", false)
		ada.press("hello" + enter)
		expect("after the line", true)
		ada.press("\x1b")
		expect("in the menu", false)
		ada.press("\x1b")
		expect("after the menu", true)
		ada.visit.Leave()
		expect("at the title", false)
	})
}
