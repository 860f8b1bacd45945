package scene

import (
	"math"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/stepped"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

func TestDriveAndScoreIn3D(t *testing.T) {
	game := stepped.New(t, tanksOnAFloor())
	server := serve(t, game.Served)
	page := enter(t, server, 2, browser.Options{Width: 560, Height: 400, Script: keepNotices})
	stepped.SeatTarget(t, server.WebSocket(), &protocol.Join{Name: "target", Room: "yard"})
	page.WaitFor(inPlay)
	waitForOwnTank(t, page, "3d")

	drive(page, game, "KeyD", 1, 0)
	drive(page, game, "KeyA", -1, 0)
	drive(page, game, "KeyW", 0, -1)
	drive(page, game, "KeyS", 0, 1)

	// The mouse points along the floor at the enemy, from close by, so that it stays in the window.
	const aim = `(() => {
		const { me } = probe.world, enemy = probe.enemy() ?? me;
		const share = 5 / (Math.hypot(enemy.x - me.x, enemy.y - me.y) || 1);
		return probe.onScreen({ x: me.x + (enemy.x - me.x) * share, y: me.y + (enemy.y - me.y) * share });
	})()`
	page.MouseDown(browser.Eval[browser.Point](page, aim))
	// The floor slides under the mouse until the camera has caught up with the tank.
	page.WaitUntil("fire at the enemy", func() bool {
		page.MouseMove(browser.Eval[browser.Point](page, aim))
		return game.StepIf(120, firesAtTheEnemy)
	})
	if points := game.Scene().Scores[1].Points; points != 1 {
		t.Fatalf("four seconds of fire scored %d", points)
	}
	page.WaitFor("probe.own().kills === 1 && notices.includes('ada killed target')")

	page.Press("KeyV")
	page.WaitFor("probe.camera.forward[1] < -0.999")
	waitForOwnTank(t, page, "3d")
}

// firesAtTheEnemy reports whether the first seat's line of fire passes within a
// pixel of the second's centre.
func firesAtTheEnemy(scene *sim.Scene, inputs *stepped.Inputs) bool {
	me, enemy, input := stepped.Tank(scene, 1), stepped.Tank(scene, 2), inputs[1]
	dx, dy := float64(enemy.X-me.X), float64(enemy.Y-me.Y)
	reach := math.Hypot(dx, dy) / math.Hypot(float64(input.Aim.X), float64(input.Aim.Y))
	return input.Buttons == sim.Fire && math.Hypot(reach*float64(input.Aim.X)-dx, reach*float64(input.Aim.Y)-dy) < sim.Pixel
}

func TestWithoutWebGL2TheViewIs2D(t *testing.T) {
	game := stepped.New(t, tanksOnAFloor())
	page := enter(t, serve(t, game.Served), 1, browser.Options{NoWebGL: true, Script: keepNotices})
	page.WaitFor(inPlay)
	page.WaitFor("notices.includes('2D view: this browser has no WebGL2')")
	drive(page, game, "KeyD", 1, 0)
	waitForOwnTank(t, page, "2d")
}

func TestThe2DViewTakesOverFromALostContext(t *testing.T) {
	game := stepped.New(t, tanksOnAFloor())
	page := enter(t, serve(t, game.Served), 1, browser.Options{Width: 560, Height: 400, Script: keepNotices})
	page.WaitFor(inPlay)
	waitForOwnTank(t, page, "3d")

	browser.Eval[any](page, "document.querySelector('#stage canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
	page.WaitFor("notices.includes('2D view: the browser took away')")
	drive(page, game, "KeyD", 1, 0)
	waitForOwnTank(t, page, "2d")
}

// keepNotices collects the page's toasts and kill feed, which a slow test could otherwise miss.
const keepNotices = `globalThis.notices = '';
new MutationObserver(() => {
	for (const id of ['toast', 'feed']) {
		const text = document.getElementById(id)?.textContent ?? '';
		if (!notices.includes(text)) notices += text;
	}
}).observe(document, { childList: true, subtree: true });`
