package scene

import (
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/sim"
)

const halfATank = 1.5 // board pixels

func TestPredictionThrough150Milliseconds(t *testing.T) {
	game := tanksOnAFloor()
	newMatch := game.New
	game.New = func(settings sim.Settings) sim.Match {
		settings.Seed = 1
		return newMatch(settings)
	}
	server, stop := startPaused(t, game)
	defer stop()
	// An ordinary server gives the page its files. Reduced motion keeps the
	// front page from opening a socket for its preview.
	options := browser.Options{Width: 320, Height: 240, ReducedMotion: true, Script: lockstepScript}
	page := &lockstep{Page: browser.Open(t, yard(host.Start(t), 1), options), t: t, server: server}
	page.playUntil("document.activeElement?.id === 'name'")
	page.Type("ada")
	page.Press("Enter")
	browser.Eval[any](page.Page, probe)
	page.playUntil(inPlay)

	for i, key := range []string{"KeyD", "KeyA"} {
		page.play(1000) // to come to rest
		start, sign := browser.Eval[int](page.Page, "probe.own().x"), 1-2*i
		page.KeyDown(key)
		page.play(550)
		page.KeyUp(key)
		first := browser.Eval[struct {
			Moved    float64 `json:"moved"`
			Answered bool    `json:"answered"`
		}](page.Page, "probe.response")
		if first.Moved*float64(sign) < 0.01 || first.Answered {
			t.Errorf("the first frame after %s: %+v", key, first)
		}
		if moved := browser.Eval[int](page.Page, "probe.own().x") - start; moved*sign < 2 {
			t.Errorf("with %s the server moved the tank %d pixels", key, moved)
		}
	}

	// Ten and a half ticks a side, so that turns come both on and between ticks.
	browser.Eval[any](page.Page, "probe.corrections.length = 0")
	for _, key := range []string{"KeyW", "KeyS", "KeyA", "KeyD", "KeyS", "KeyA", "KeyW", "KeyD"} {
		page.KeyDown(key)
		page.play(350)
		page.KeyUp(key)
	}
	page.play(400)
	corrections := browser.Eval[[]float64](page.Page, "probe.corrections")
	if want := 3200 * game.TickRate / 1000; len(corrections) != want {
		t.Fatalf("the lap had %d states, want %d", len(corrections), want)
	}
	largest := slices.Max(corrections)
	t.Logf("largest correction in the lap: %.2f pixels", largest)
	if largest >= halfATank {
		t.Error("that is half a tank or more")
	}
}
