package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/hovershell/hovershell/internal/test/browser"
)

const (
	shellInFlight = "state.entities.some((entity) => entity.kind === 'shell')"
	atRest        = "tank.vx === 0 && tank.vy === 0 && tank.timer === 0"
	// The hull turns to its course even against a wall. A full turn is 4096.
	headingUp   = "Math.abs((tank.heading + 4096) % 4096 - 3072) < 64"
	headingLeft = "Math.abs((tank.heading + 4096) % 4096 - 2048) < 64"
	aimingDown  = "Math.abs(tank.aim - 1024) < 64"
)

func TestKeysGoByPositionAndAreReleasedOnBlur(t *testing.T) {
	p := browser.Open(t, serve(t).URL(alone), desktop)
	p.SignUp("ada")
	p.WaitText("#hints", "WASD drive", "fire")

	// On AZERTY, the key in W's place types z.
	browser.Call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Code: "KeyW", Key: "z"})
	p.KeyDown("ArrowDown")
	p.KeyDown("Space")
	waitState(p, headingUp+" && "+aimingDown+" && "+shellInFlight)
	p.Is("dispatchEvent(new Event('blur'))")
	waitState(p, atRest+" && !"+shellInFlight)

	aside := browser.Point{X: 790, Y: 300}
	p.MouseMove(aside)
	p.MouseDown(aside)
	waitState(p, shellInFlight+" && !("+aimingDown+")")
	p.MouseUp(aside)

	p.Press("Tab")
	p.WaitText("#results", "ada", "Deaths")
	p.Press("Tab", "Backquote")
	p.WaitGone("#banner")
	p.WaitText("#debug", "fps", "tick", "← Delta", "→ TanksInput")
	p.Press("KeyM")
	p.WaitText("#toast", "Sound: Off")
	p.Press("?")
	p.WaitText("#help", "Three hits", "autofire")
}

func TestTwoThumbsDriveAimAndFire(t *testing.T) {
	p := browser.Open(t, serve(t).URL(alone), phone)
	p.SignUp("ada")
	left, right := p.Centre("#move-stick"), p.Centre("#aim-stick")
	p.TouchStart(left, right)
	p.TouchMove(browser.Point{X: left.X - 50, Y: left.Y}, browser.Point{X: right.X, Y: right.Y + 50})
	waitState(p, headingLeft+" && "+aimingDown+" && "+shellInFlight)
	p.TouchEnd()
	waitState(p, atRest+" && !"+shellInFlight)

	leave(p)
	for _, page := range []string{"lobby", "leaderboard", "account", "front"} {
		p.Is(fmt.Sprintf("location.hash = '#/%s'", page))
		p.WaitVisible("#" + page)
		if width := browser.Eval[int](p, "document.documentElement.scrollWidth"); width > 390 {
			t.Errorf("the %s page is %d pixels wide on a phone of 390", page, width)
		}
	}
}

func TestASnakeIsDrawnAsSVGAndTurnsByKeyAndSwipe(t *testing.T) {
	p := browser.Open(t, serve(t).URL("/?game=snakes&room=den&bots=off&seats=1"), phone)
	p.SignUp("ada")
	p.WaitVisible("#match[data-phase=playing]")
	p.WaitVisible(`#stage svg path[data-seat="1"]`)
	p.WaitText("#stage svg text", "you")

	// In a race a wall stops the snake, so it ends up where it was steered.
	// One of each pair of turns may be a reversal, which the rules ignore.
	p.Press("ArrowLeft", "KeyW")
	waitState(p, "me.y === 0")
	from := browser.Point{X: 200, Y: 400}
	across := 60.0
	if inState[bool](p, "me.x > state.width / 2") {
		across = -across
	}
	p.TouchStart(from)
	p.TouchMove(browser.Point{X: from.X + across, Y: from.Y})
	p.TouchMove(browser.Point{X: from.X + across, Y: from.Y + 60})
	p.TouchEnd()
	waitState(p, "me.y > 3")
}
