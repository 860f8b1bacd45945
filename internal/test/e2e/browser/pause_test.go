package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

func TestANewcomerIsLeftAloneAndHelpAndTheMenuPause(t *testing.T) {
	h := serve(t)
	page := browser.Open(t, h.URL("/?game=tanks&room=first&bots=easy&time=10m"), browser.Options{NoWebGL: true})
	page.SignUp("ada")
	page.WaitText("#status", "bots wait for your move")
	page.Press("Escape")
	page.WaitVisible("#menu.paused")
	page.WaitVisible("#match[data-phase=waiting]") // which is drawn with the clock
	clock := page.Text("#clock")
	page.Click("#menu-help")
	page.WaitVisible("#help.paused")
	if page.Text("#clock") != clock || page.Is("document.getElementById('banner').checkVisibility()") {
		t.Errorf("the clock went from %s to %s, or the banner lies under the help", clock, page.Text("#clock"))
	}
	page.Press("Escape")
	page.WaitFor("document.getElementById('match').dataset.phase === 'playing'")
	page.Press("KeyD")
	page.WaitFor("!document.getElementById('status').textContent.includes('bots wait')")

	page.Press("Escape")
	page.WaitVisible("#menu.paused")
	joinPeer(t, h.HTTP, &protocol.Join{Name: "bob", Room: "first"})
	page.WaitGone("#menu.paused")
	page.WaitText("body", "Someone has joined you")
}
