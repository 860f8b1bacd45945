package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestTheDisplayTellsOfHitsAndWhoKilledYou(t *testing.T) {
	p := browser.Open(t, serve(t).URL("/?game=tanks&room=range&bots=insane&seats=2"), desktop)
	p.SignUp("ada")
	p.WaitVisible("#health[aria-valuemax='3']")
	p.WaitFor("/^[23]:[0-5][0-9]$/.test(document.getElementById('clock').textContent)")
	p.WaitText("#death", "Killed by Bolt")
	p.WaitText("#feed .me", "Bolt bot killed ada")
	p.WaitVisible("#health[aria-valuenow='0']")
	p.WaitFor("document.querySelector('#scores li:first-child:not(.me) .points')?.textContent > 0")
}

// The game has terrain and no view, so the page has to ask for its board.
func TestAGameThePageHasNeverHeardOfIsDrivenAndAimed(t *testing.T) {
	t.Parallel()
	game := tanks.Game()
	game.Name, game.View = "buggies", sim.View{}
	p := browser.Open(t, host.StartServer(t, server.New(game)).URL("/?room=yard&bots=off&seats=1"), desktop)
	p.SignUp("ada")
	p.WaitVisible(`#match[data-phase=playing] #stage svg path[data-seat="1"]`)
	own := p.Centre("#stage svg circle")
	below := browser.Point{X: own.X, Y: own.Y + 50}
	p.MouseMove(below)
	p.MouseDown(below)
	waitState(p, aimingDown+" && "+shellInFlight)
	p.KeyDown("KeyA")
	waitState(p, headingLeft)
}

func TestMenuButtonsStayPutWhenTheRoundStarts(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/?game=tanks&room=duel&bots=off&seats=2"), desktop)
	p.SignUp("ada")
	p.Press("Escape")
	before := p.Centre("#menu-settings")
	joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "duel"})
	p.WaitVisible("#menu #invite")
	if after := p.Centre("#menu-settings"); after != before {
		t.Errorf("Settings moved from %v to %v", before, after)
	}
}
