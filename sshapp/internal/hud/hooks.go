package hud

import (
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/hovershell/hovershell/sim"
)

// loggedHooks has a game's name and its function's for each that has panicked, since it may do so at every tick.
var loggedHooks sync.Map

// survives calls one of a game's optional functions, and reports whether it returned.
func survives(game *sim.Game, hook string, call func()) (returned bool) {
	defer func() {
		value := recover()
		if value == nil {
			return
		}
		if _, logged := loggedHooks.LoadOrStore([2]string{game.Name, hook}, true); !logged {
			slog.Error("a game's function failed, so terminals go without it", "game", game.Name, "function", hook, "panic", value, "stack", string(debug.Stack()))
		}
	}()
	call()
	return true
}

// paintDetail magnifies the scene's own board if the game fails to paint a finer one.
func paintDetail(board *sim.Board, game *sim.Game, scene *sim.Scene, halves int) {
	if survives(game, "Detail", func() { game.Detail(board, scene, halves) }) {
		return
	}
	board.Reset(scene.Board.Width*halves/2, scene.Board.Height*halves/2, slices.Clone(scene.Board.Palette))
	for i := range board.Pixels {
		board.Pixels[i] = scene.Board.At(i%board.Width*2/halves, i/board.Width*2/halves)
	}
}
