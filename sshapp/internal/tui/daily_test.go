package tui

import (
	"strings"
	"testing"
	"time"
)

func TestADailyRunIsPlayedFromItsBoardAndRanked(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.choose("Play alone", "Daily survival")
		ada.sees("Today, 2000-01-01", "Nobody is on this board yet")
		ada.press("a")
		ada.sees("tanks survival")
		for second := 0; !strings.Contains(ada.screen(), "Results"); second++ {
			ada.press(" ")
			if second > 300 {
				w.Fatalf("the run goes on:\n%s", ada.screen())
			}
			w.pass(time.Second)
		}
		w.pass(time.Second)
		ada.sees("Your best today! Daily board: #1 of 1.", "Not rated: this mode has no rivals.")

		eve := w.menu("eve")
		eve.choose("Play alone", "Daily survival")
		eve.sees("1 ada", "alone")
		eve.press(left)
		eve.sees("1999-12-31", "Nobody is on this board.")
	})
}

func TestEveryModeIsInTheMenu(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.choose("Play together")
		ada.golden("modes")
		ada.choose("tanks ctf")
		ada.sees("tanks ctf", "Blue 0 : 0 Red")
	})
}
