package scene

import (
	"bytes"
	_ "embed"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

//go:embed testdata/probe.js
var probe string

// startServer serves tanks on an open floor, where no test needs to find a path.
func startServer(t *testing.T) *host.Host {
	t.Helper()
	floor := strings.Repeat(strings.Repeat(".", 29)+"\n", 6)
	game := tanks.Game()
	game.Maps = []sim.Map{{Name: "floor", Text: floor + "" +
		"........S.....S.....S........\n" +
		".............................\n" +
		".............................\n" +
		"........S...........S........\n" +
		".............................\n" +
		".............................\n" +
		"........S.....S.....S........\n" + floor}}
	return host.StartServer(t, server.New(game))
}

// enter signs up for a room without bots, and installs testdata/probe.js.
func enter(t *testing.T, address string, seats int, options browser.Options) *browser.Page {
	t.Helper()
	page := browser.Open(t, fmt.Sprintf("http://%s/?game=tanks&room=yard&bots=off&seconds=900&seats=%d", address, seats), options)
	page.SignUp("ada")
	browser.Eval[any](page, probe)
	return page
}

func waitForPlay(page *browser.Page) {
	page.WaitFor("probe.world?.me && probe.latest().state.phase === 'playing'")
}

// wait lets a counter in the page, such as probe.frames, go up.
func wait(page *browser.Page, counter string, by int) {
	page.WaitFor(fmt.Sprintf("%s >= %d", counter, browser.Eval[int](page, counter)+by))
}

const ticks = "probe.latest().state.tick"

// drive holds a key until the server has moved the tank three pixels along an axis.
func drive(page *browser.Page, key, axis string, sign int) {
	place := fmt.Sprintf("probe.own().%s * %d", axis, sign)
	goal := browser.Eval[int](page, place) + 3
	page.KeyDown(key)
	page.WaitFor(fmt.Sprintf("%s >= %d", place, goal))
	page.KeyUp(key)
}

// waitForOwnTank waits until a screenshot has the first seat's light blue where
// the player's tank should be, and the view is the given one.
func waitForOwnTank(t *testing.T, page *browser.Page, view string) {
	t.Helper()
	page.WaitVisible(`#stage canvas[data-view="` + view + `"]`)
	wait(page, "probe.frames", 2)
	page.WaitUntil("the tank to be drawn in "+view, func() bool {
		picture, err := png.Decode(bytes.NewReader(page.Screenshot()))
		if err != nil {
			t.Fatal(err)
		}
		at := browser.Eval[struct{ X, Y, Scale float64 }](page, "probe.onScreen(probe.world.me)")
		blue, all := 0, 0
		for y := at.Y - at.Scale; y < at.Y+at.Scale; y++ {
			for x := at.X - at.Scale; x < at.X+at.Scale; x++ {
				if r, _, b, _ := picture.At(int(x), int(y)).RGBA(); b > 0x9000 && b > r+0x3000 {
					blue++
				}
				all++
			}
		}
		return blue > all/5
	})
}
