package scene

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/slowlink"
)

const halfATank = 1.5 // board pixels

func TestPredictionThrough150Milliseconds(t *testing.T) {
	link := slowlink.Start(t, startServer(t).HTTP, slowlink.Shape{RoundTrip: 150 * time.Millisecond})
	page := enter(t, link.Addr(), 1, browser.Options{Width: 320, Height: 240})
	waitForPlay(page)

	// Every press must show at once, but only a frame that comes before the
	// server's answer proves anything.
	page.WaitUntil("a frame between a key and its answer", func() bool {
		page.WaitFor(`(({ entities: [tank] }) => tank.vx === 0 && Math.abs(tank.x / 256 - probe.world.me.x) < 0.005)(probe.latest().state)`)
		key, sign := "KeyD", 1
		if page.Is("probe.world.me.x > 29") {
			key, sign = "KeyA", -1
		}
		browser.Eval[any](page, "probe.response = null")
		drive(page, key, "x", sign)
		page.WaitFor("probe.response")
		if moved := browser.Eval[float64](page, "probe.response.moved") * float64(sign); moved < 0.01 {
			t.Fatalf("in the first frame after %s the tank moved %.3f pixels", key, moved)
		}
		return page.Is("!probe.response.answered")
	})

	// A busy machine can hold up the server or the proxy for longer than any
	// prediction can hide, so one whole lap has to stay within the bound.
	page.WaitUntil("a lap of small corrections", func() bool {
		browser.Eval[any](page, "probe.corrections.length = 0")
		for _, key := range []string{"KeyW", "KeyS", "KeyA", "KeyD", "KeyS", "KeyA", "KeyW", "KeyD"} {
			page.KeyDown(key)
			wait(page, ticks, 10)
			page.KeyUp(key)
		}
		wait(page, ticks, 10)
		largest := browser.Eval[float64](page, "Math.max(...probe.corrections)")
		t.Logf("largest correction in a lap: %.2f pixels", largest)
		return largest < halfATank
	})
}
