package browser

import (
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/internal/test/autopilot"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestThePracticeNamesTheControlsInUseAndLeadsToAMatch(t *testing.T) {
	t.Parallel()
	var automatic atomic.Bool
	h := host.StartServer(t, server.New(autopilot.Fit(tanks.Game(), &automatic)))
	p := browser.Open(t, h.URL("/?game=tanks&mode=practice"), withPad)
	p.SignUp("ada")
	p.WaitText("#lesson", "1/8", "with W A S D.")
	p.WaitFor("location.search === '?game=tanks&mode=practice'")
	hold(p, [4]float64{}, padRT)
	p.WaitText("#lesson", "with the left stick.")
	hold(p, [4]float64{})
	p.Is("document.getElementById('surface').dispatchEvent(new PointerEvent('pointerdown', {pointerType: 'touch'}))")
	p.WaitText("#lesson", "with your left thumb.")
	p.Click("#open-menu")
	p.Click("#menu-settings")
	p.Click("#settings [value=hjkl]")
	p.Press("Escape")
	p.WaitGone("#settings")
	p.Press("KeyK")
	p.WaitText("#lesson", "with K H J L.")

	automatic.Store(true)
	p.WaitText("#banner", "Well done!")
	automatic.Store(false)
	p.Press("Enter")
	p.WaitText("#where", "ffa")
	p.WaitText("#hints", "Three hits kill")
	p.WaitGone("#lesson")
	p.WaitUntil("the practice to be stored", func() bool {
		return h.Count("SELECT count(*) FROM matches WHERE mode = 'practice' AND finished AND NOT public") == 1
	})
}
