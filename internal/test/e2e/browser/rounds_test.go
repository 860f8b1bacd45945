package browser

import (
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

// endable is a match that is over when the test says so.
type endable struct {
	sim.Match
	over *atomic.Bool
}

func (m endable) Over() bool { return m.over.Swap(false) }

// serveEndable is serve, with a function that ends the tank round that is on.
func serveEndable(t *testing.T) (h *host.Host, endRound func()) {
	t.Helper()
	t.Parallel()
	var over atomic.Bool
	game := tanks.Game()
	game.New = func(settings sim.Settings) sim.Match { return endable{tanks.Game().New(settings), &over} }
	return host.StartServer(t, server.New(game, snakes.Game())), func() { over.Store(true) }
}

// clickAt clicks at a time of the test's choosing, in Unix seconds.
func clickAt(p *browser.Page, at browser.Point, when float64) {
	for _, kind := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
		browser.Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: kind, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 1, Timestamp: input.TimeSinceEpoch(when),
		})
	}
}

// pressAs taps the key in one place of a layout where it types letter.
func pressAs(p *browser.Page, code, letter string) {
	for _, kind := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
		browser.Call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: letter})
	}
}

func TestPlayGoesOnUnderHelpScoresAndChatUntilTheRoundEnds(t *testing.T) {
	server, endRound := serveEndable(t)
	p := browser.Open(t, server.URL("/?game=tanks&room=duel&bots=off&seats=2"), desktop)
	p.SignUp("ada")
	p.WaitText("#banner", "Waiting")
	pressAs(p, "KeyS", "r") // Colemak
	p.WaitVisible("#match[data-phase=playing]")
	joinPeer(t, server.HTTP, &protocol.Join{Name: "bob", Room: "duel"}) // or the help would pause the round
	p.WaitText("#scores", "bob")

	p.Press("?")
	p.WaitVisible("#help")
	p.KeyDown("KeyW")
	p.KeyDown("Space")
	waitState(p, headingUp+" && "+shellInFlight)
	p.KeyUp("KeyW")
	p.KeyUp("Space")
	p.WaitVisible("#help")
	p.Press("?")
	p.WaitGone("#help")
	waitState(p, "!"+shellInFlight)

	p.Press("KeyF")
	p.WaitText("#status", "autofire")
	p.Say("still firing")
	p.WaitText("#chat-log", "still firing")
	p.WaitText("#status", "autofire")
	p.Press("KeyF")
	p.WaitFor("!document.getElementById('status').textContent.includes('autofire')")
	waitState(p, "!"+shellInFlight)

	p.Press("KeyV")
	p.WaitText("#toast", "Only the 3D view")

	p.Press("Tab")
	scores := p.Centre("#results")
	p.MouseMove(scores)
	p.MouseDown(scores)
	waitState(p, shellInFlight)
	p.MouseUp(scores)
	p.Click("#banner-close")
	p.WaitGone("#banner")

	now := browser.Eval[float64](p, "Date.now() / 1000")
	clickAt(p, scores, now)
	endRound()
	clickAt(p, p.Centre("#banner-leave"), now+0.2)
	p.Say("still here")
	p.WaitText("#match #chat-log", "ada: still here")
	clickAt(p, p.Centre("#banner-leave"), now+3600)
	p.WaitVisible("#lobby")
}

// countDials counts the page's sockets, and its plain requests for the server.
const countDials = `
	window.sockets = window.probes = 0;
	window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets++; } };
	const plain = fetch;
	window.fetch = (...request) => (probes++, plain(...request));`

func TestAnOutageCostsOneSocketAndLeavesNoOldTurn(t *testing.T) {
	server := serve(t)
	options := desktop
	options.ReducedMotion = true // which leaves the preview out
	options.Script = countDials
	p := browser.Open(t, server.URL("/?game=snakes&room=den&bots=off&seats=1"), options)
	expectOutage(p)
	p.SignUp("ada")
	p.WaitVisible("#match[data-phase=playing]")
	p.Press("KeyV")
	p.WaitText("#toast", "Only the 3D view")
	p.Press("ArrowLeft", "KeyW")
	waitState(p, "me.y === 0")

	server.Stop()
	p.WaitFor("probes >= 3")
	if sockets := browser.Eval[int](p, "sockets"); sockets != 2 {
		t.Errorf("%d sockets were opened, not the first and one that failed", sockets)
	}
	p.Press("Tab")
	p.WaitText("#results", "ada")
	p.Press("Tab")
	p.WaitGone("#banner")

	browser.Eval[bool](p, `import('./main.js').then(({Client}) => {
		const send = Client.prototype.sendInput;
		Client.prototype.sendInput = function (input) { (window.inputs ??= []).push(input); return send.call(this, input); };
		return true;
	})`)
	server.Restart()
	p.WaitFor("window.inputs")
	if p.Is("inputs.some(({move_x, move_y}) => move_x || move_y)") {
		t.Errorf("the old turn was sent to the new round: %s", browser.Eval[string](p, "JSON.stringify(inputs)"))
	}
}
