package scene

import (
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

// seatTarget seats a player who never moves.
func seatTarget(t *testing.T, address string) {
	t.Helper()
	target, err := client.Dial(t.Context(), "ws://"+address+"/ws", client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := target.Join(t.Context(), &protocol.Join{Name: "target", Room: "yard"}); err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = target.Run(t.Context(), func(protocol.Packet) error { return nil })
	}()
	t.Cleanup(func() { <-done })
}

func TestDriveAndScoreIn3D(t *testing.T) {
	server := startServer(t)
	page := enter(t, server.HTTP, 2, browser.Options{Width: 560, Height: 400})
	seatTarget(t, server.HTTP)
	waitForPlay(page)
	waitForOwnTank(t, page, "3d")

	drive(page, "KeyD", "x", 1)
	drive(page, "KeyA", "x", -1)
	drive(page, "KeyW", "y", -1)
	drive(page, "KeyS", "y", 1)
	// With slow frames a key is held for long, and may leave the enemy out of range.
	if page.Is("probe.enemy().x - probe.world.me.x > 30") {
		drive(page, "KeyD", "x", 1)
	}

	// The mouse points along the floor at the enemy, from close by, so that it stays in the window.
	const aim = `(() => {
		const { me } = probe.world, enemy = probe.enemy() ?? me;
		const share = 5 / (Math.hypot(enemy.x - me.x, enemy.y - me.y) || 1);
		return probe.onScreen({ x: me.x + (enemy.x - me.x) * share, y: me.y + (enemy.y - me.y) * share });
	})()`
	page.MouseDown(browser.Eval[browser.Point](page, aim))
	page.WaitUntil("a kill", func() bool {
		page.MouseMove(browser.Eval[browser.Point](page, aim))
		return page.Is("probe.own().kills > 0")
	})
	page.WaitText("#feed", "ada", "target")

	page.Press("KeyV")
	page.WaitFor("probe.camera.forward[1] < -0.999")
	waitForOwnTank(t, page, "3d")
}

func TestWithoutWebGL2TheViewIs2D(t *testing.T) {
	page := enter(t, startServer(t).HTTP, 1, browser.Options{NoWebGL: true, Script: keepToasts})
	waitForPlay(page)
	page.WaitFor("toasts.includes('2D view: this browser has no WebGL2')")
	drive(page, "KeyD", "x", 1)
	waitForOwnTank(t, page, "2d")
}

func TestThe2DViewTakesOverFromALostContext(t *testing.T) {
	page := enter(t, startServer(t).HTTP, 1, browser.Options{Width: 560, Height: 400, Script: keepToasts})
	waitForPlay(page)
	waitForOwnTank(t, page, "3d")

	browser.Eval[any](page, "document.querySelector('#stage canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
	page.WaitFor("toasts.includes('2D view: the browser took away')")
	drive(page, "KeyD", "x", 1)
	waitForOwnTank(t, page, "2d")
}

// keepToasts collects the page's notices, which a slow test could otherwise miss.
const keepToasts = `globalThis.toasts = '';
new MutationObserver(() => { toasts += document.getElementById('toast')?.textContent ?? ''; })
	.observe(document, { childList: true, subtree: true });`
