package server_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
)

func TestAFaultyViewStopsTheStart(t *testing.T) {
	files := fstest.MapFS{"view/index.js": {Data: []byte("export function createView() {\n  draw(;\n}\n")}}
	for _, c := range []struct {
		view  sim.View
		cause string
	}{
		{sim.View{Files: files, Entry: "view/index.js"}, `view/index.js:2: Unexpected ";"`},
		{sim.View{Files: files, Entry: "index.js"}, "its Entry, index.js, is not one of its Files"},
		{sim.View{Files: files}, "it needs both Files and an Entry"},
	} {
		game := snakes.Game()
		game.View = c.view
		err := tryToStart(t, []sim.Game{game})
		if want := `the View of game "snakes": ` + c.cause; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
