package tui

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
)

func TestHelpAndTheMenuPauseARoundThatIsPlayedAlone(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", room.Request{})
		left := func() time.Duration {
			info, _ := ada.visit.Room()
			return info.TimeLeft
		}
		w.pass(5 * time.Second)
		ada.press("?")
		w.pass(time.Second)
		ada.sees("Help (paused)")
		ada.press(esc, esc)
		w.pass(time.Second)
		ada.sees("Menu (paused)", "Paused, for up to 4:5")
		before := left()
		ada.choose("Settings")
		w.pass(time.Minute)
		if left() != before {
			w.Fatalf("the clock went from %v to %v", before, left())
		}
		ada.press(esc)
		w.pass(5 * time.Second)
		ada.lacks("aused")
		if spent := before - left(); spent < 4*time.Second || spent > 6*time.Second {
			w.Fatalf("in five seconds, %v was played", spent)
		}

		ada.press(esc)
		w.pass(time.Second)
		w.must(w.member("bob").Join(room.Request{}))
		w.pass(time.Second)
		ada.sees("Someone has joined you", "The game goes on meanwhile.")
	})
}
