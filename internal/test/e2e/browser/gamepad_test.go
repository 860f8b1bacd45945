package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/hovershell/hovershell/internal/test/browser"
)

// Chromium cannot emulate a gamepad, so the page is given one that a test can set.
var withPad = browser.Options{NoWebGL: true, Script: `navigator.getGamepads = () => [null, globalThis.pad ?? null]`}

const (
	padB, padRT, padStart, padUp = 1, 7, 9, 12

	boosted = "tank.cooldown > 0"
)

// hold sets the axes of both sticks and the buttons that are down, and lets the page read them.
func hold(p *browser.Page, axes [4]float64, buttons ...int) {
	down := 0
	for _, button := range buttons {
		down |= 1 << button
	}
	p.WaitFor(fmt.Sprintf(`new Promise((done) => {
		globalThis.pad = {mapping: "standard", axes: [%v, %v, %v, %v], buttons: Array.from({length: 17}, (_, i) => ({pressed: Boolean(%d >> i & 1)}))};
		requestAnimationFrame(() => requestAnimationFrame(() => done(true)));
	})`, axes[0], axes[1], axes[2], axes[3], down))
}

func TestAGamepadPlaysTanks(t *testing.T) {
	p := browser.Open(t, serve(t).URL("/?game=tanks&room=duel&bots=off&seats=2"), withPad)
	p.SignUp("ada")
	p.WaitText("#banner", "Waiting")
	hold(p, [4]float64{}, padStart)
	p.WaitVisible("#match[data-phase=playing]")

	hold(p, [4]float64{-0.9, 0, 0, 0.8}, padRT)
	waitState(p, headingLeft+" && "+aimingDown+" && "+shellInFlight)
	hold(p, [4]float64{}, padUp, padB)
	waitState(p, headingUp+" && "+boosted)

	// A worn stick rests off its centre. That neither drives nor takes the aim from the mouse.
	p.MouseMove(browser.Point{X: 790, Y: 300})
	hold(p, [4]float64{0.2, 0.1, -0.1, 0.2})
	waitState(p, atRest+" && !("+aimingDown+")")

	hold(p, [4]float64{-1, 0, 0, 0}, padRT)
	waitState(p, headingLeft+" && "+shellInFlight)
	p.Is("globalThis.pad = null")
	waitState(p, atRest+" && !"+shellInFlight)

	hold(p, [4]float64{}, padStart)
	p.WaitText("#results", "ada")
	p.Press("?")
	p.WaitText("#help", "Gamepad", "LT boost", "laid mine")
}

func TestAGamepadTurnsASnake(t *testing.T) {
	p := browser.Open(t, serve(t).URL("/?game=snakes&room=den&bots=off&seats=1"), withPad)
	p.SignUp("ada")
	p.WaitVisible("#match[data-phase=playing]")
	// One of the two may be a reversal, which the rules ignore.
	hold(p, [4]float64{-0.9, 0.3, 0, 0})
	hold(p, [4]float64{}, padUp)
	waitState(p, "me.y === 0")
}

func TestTheRightMouseButtonBoosts(t *testing.T) {
	p := browser.Open(t, serve(t).URL(alone), desktop)
	p.SignUp("ada")
	p.WaitText("#meters", "boost")
	p.KeyDown("KeyW")
	browser.Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventTypeMousePressed, X: 600, Y: 250, Button: input.MouseButtonRight, ClickCount: 1,
	})
	waitState(p, boosted)
	p.WaitVisible("#meters p:not(.full)")
}

func TestAThumbBoostsWhileTheOtherDrives(t *testing.T) {
	p := browser.Open(t, serve(t).URL(alone), phone)
	p.SignUp("ada")
	p.WaitVisible("#match[data-phase=playing]")
	p.WaitText("#buttons", "boost")
	left := p.Centre("#move-stick")
	pushed := browser.Point{X: left.X - 50, Y: left.Y}
	p.TouchStart(left)
	p.TouchMove(pushed)
	p.TouchStart(pushed, p.Centre("#buttons button"))
	waitState(p, headingLeft+" && "+boosted)
	p.TouchEnd()
	waitState(p, atRest+" && tank.cooldown === 0")

	for _, s := range screens {
		s.apply(p)
		button := boxOf(p, "#buttons button")
		for _, other := range []string{"#move-stick", "#aim-stick", "#health", "#meters"} {
			if boxOf(p, other).overlaps(button) {
				t.Errorf("on %+v, the button at %+v covers %s", s, button, other)
			}
		}
	}
	wantInReach(t, p, "#buttons button", "#meters")
}

func TestAPadOfUnknownLayoutIsIgnored(t *testing.T) {
	pedals := `navigator.getGamepads = () => [{mapping: '', axes: [0, 0, -1, 0, 0, -1, 0, 0], buttons: [{pressed: true}]}]`
	p := browser.Open(t, serve(t).URL(alone), browser.Options{NoWebGL: true, Script: pedals})
	p.SignUp("ada")
	p.WaitVisible("#match[data-phase=playing]")
	p.KeyDown("ArrowDown")
	waitState(p, aimingDown+" && !"+shellInFlight)
}
