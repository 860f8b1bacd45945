package scene

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/stepped"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

//go:embed testdata/probe.js
var probe string

// tanksOnAFloor has one open map, where no test needs to find a path.
func tanksOnAFloor() sim.Game {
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
	return game
}

func serve(t *testing.T, game sim.Game) *host.Host {
	t.Helper()
	return host.StartServer(t, server.New(game))
}

// yard returns the link to a room without bots.
func yard(server *host.Host, seats int) string {
	return server.URL(fmt.Sprint("/?game=tanks&room=yard&bots=off&seconds=3600&seats=", seats))
}

// enter signs up for the yard, and installs testdata/probe.js.
func enter(t *testing.T, server *host.Host, seats int, options browser.Options) *browser.Page {
	t.Helper()
	page := browser.Open(t, yard(server, seats), options)
	page.SignUp("ada")
	browser.Eval[any](page, probe)
	return page
}

const inPlay = "probe.world?.me && probe.latest().state.phase === 'playing'"

// wait lets a counter in the page, such as probe.frames, go up.
func wait(page *browser.Page, counter string, by int) {
	page.WaitFor(fmt.Sprintf("%s >= %d", counter, browser.Eval[int](page, counter)+by))
}

// drive holds a key for half a second of the game, lets the first seat's tank
// come to rest, and waits for the page to show it three pixels or more that way.
func drive(page *browser.Page, game *stepped.Game, key string, x, y int) {
	start := game.Scene().Scores[1]
	page.KeyDown(key)
	game.StepWhen(key+" to be held", 15, func(_ *sim.Scene, inputs *stepped.Inputs) bool {
		return cmp.Compare(inputs[1].Move.X, 0) == x && cmp.Compare(inputs[1].Move.Y, 0) == y
	})
	page.KeyUp(key)
	game.StepWhen(key+" to be released", 30, func(_ *sim.Scene, inputs *stepped.Inputs) bool { return inputs[1].Move == sim.Direction{} })
	page.WaitFor(fmt.Sprintf("(probe.own().x - %d) * %d + (probe.own().y - %d) * %d >= 3", start.X, x, start.Y, y))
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
