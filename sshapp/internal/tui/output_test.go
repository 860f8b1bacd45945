package tui

import (
	"strings"
	"testing"
)

func TestACommandsOutputHasAPageThatScrolls(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(2))
		run := func(line string) { ada.press(append(strings.Split(line, ""), enter)...) }
		run("/help")
		ada.sees("/msg NAME TEXT", "scroll")
		ada.lacks("/tournament")
		ada.press(pageDown, pageDown)
		ada.sees("/tournament")
		ada.press(esc)
		ada.lacks("/tournament")
		run("/top")
		ada.sees("tanks, all time", "Nobody is on this board yet.")
		ada.press(esc)
		run("/ignore")
		ada.sees("· Ignored: nobody")
	})
}
