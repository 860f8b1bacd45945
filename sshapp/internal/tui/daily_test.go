package tui

import (
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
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

func TestASoloRunHasAGhostInEveryLookAndRetriesWithOneKey(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.choose("Play alone", "Dash sprint")
		ada.sees("◄ road ►", "gold 0:03.00", "Nobody is on this board yet")
		ada.press(left, "\r")
		w.pass(4 * time.Second)
		ada.sees("sprint lane", "0:03", "retry")
		ada.press("r")
		w.pass(1500 * time.Millisecond)
		ada.press(" ")
		w.pass(3 * time.Second)
		ada.sees("Finished in 0:02.", "A gold medal!", "Your best! Board: #1 of 1.", "retry")
		ada.press("\x1b")
		w.pass(time.Second)
		ada.choose("Board and ghosts")
		ada.sees("You: #1 of 1")
		ada.press("c")
		ada.sees("?game=dash&mode=sprint&map=lane&ghost=ada")
		ada.press("\x1b")
		w.pass(time.Second)
		ada.press("g")
		w.pass(2 * time.Second)
		ada.sees("(g) ada")

		for _, term := range []string{"xterm-direct", "xterm-256color", "xterm", "vt100"} {
			eve := w.connect(w.member(term), Terminal{Term: term}, request.Screen{})
			eve.choose("Play alone", "Dash sprint")
			eve.press(left)
			eve.sees("1 ada", "gold")
			eve.press("g")
			w.pass(5 * time.Second)
			eve.sees("(g) ada", "s behind")
			if marks := strings.Count(eve.screen(), "(g)"); marks != 2 {
				w.Errorf("%s shows no ghost on the board:\n%s", term, eve.screen())
			}
		}
	}, site.Dash(20))
}
