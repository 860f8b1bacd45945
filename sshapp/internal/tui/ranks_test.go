package tui

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/ranks"
)

func TestTheLeaderboardTurnsPagesAndFindsYourRank(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ranks.Fill(w, w.data, 250)
		ada.choose("Leaderboards")
		ada.press(pageDown)
		ada.sees("101 player101")
		ada.press("m")
		ada.sees("►   251 ada")
		ada.press(pageUp)
		ada.sees("101 player101")
		ada.press(pageUp)
		ada.sees(" 1 player1 ")
		ada.press(tab, "m")
		ada.sees("not on this board")
	})
}
