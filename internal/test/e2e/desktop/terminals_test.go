package desktop

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/internal/test/stepped"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

const alone = "tanks solo --bots off --seats 1 --time 1h"

var kitty = []string{"kitty", "--config", "NONE", "-o", "remember_window_size=no", "-o", "initial_window_width=80c", "-o", "initial_window_height=24c"}

func serve(t *testing.T) (*stepped.Game, *host.Host) {
	game := stepped.New(t, tanks.Game())
	return game, host.StartServer(t, server.New(game.Served))
}

func expectMove(game *stepped.Game, what string, move sim.Direction) {
	game.StepWhen(what, 1, func(_ *sim.Scene, inputs *stepped.Inputs) bool { return inputs[1].Move == move })
}

func TestXtermIsDrawnForItsOwnWidths(t *testing.T) {
	for option, corner := range map[string]string{"+cjk_width": "╭─ tanks", "-cjk_width": "+- tanks"} {
		t.Run(option, func(t *testing.T) {
			game, h := serve(t)
			w := open(t, []string{"xterm", "-u8", option, "-geometry", "80x24", "-e"}, terminal.SSH{Addr: h.SSH}, alone)
			w.waitFor("WASD drive")
			w.do("key", "d")
			expectMove(game, "a course", sim.Direction{X: 1})
			w.do("type", "\nhello\n") // it is drawn after the terminal's answer was taken
			w.waitFor(": hello")
			w.waitFor(corner)
			w.do("key", "ctrl+c")
			w.expectShell()
		})
	}
}

func TestKittyDrivesWhileKeysAreHeldAndGetsOutOfALostMatch(t *testing.T) {
	game, h := serve(t)
	link := slowlink.Start(t, h.SSH, slowlink.Shape{})
	w := open(t, kitty, terminal.SSH{Addr: link.Addr(), Key: insistOnSprites(t, h).Key}, alone)
	w.waitFor("WASD drive")
	w.waitForAnswers()
	w.waitFor(" 59:") // a second later, so kitty has read the modes that came first
	w.do("keydown", "w", "keydown", "d")
	expectMove(game, "a diagonal", sim.Direction{X: 1, Y: -1})
	w.do("keyup", "w", "keyup", "d")
	expectMove(game, "a stop", sim.Direction{})

	link.Stall()
	w.do("key", "ctrl+shift+Delete")
	w.do("type", "\n~.")
	w.expectShell()
}

func TestKittyNeedsNoResetWhereNobodySteers(t *testing.T) {
	_, h := serve(t)
	link := slowlink.Start(t, h.SSH, slowlink.Shape{})
	w := open(t, kitty, terminal.SSH{Addr: link.Addr(), Key: insistOnSprites(t, h).Key}, "tanks", "pair", "--bots", "off", "--seats", "2")
	w.waitFor("Waiting for players")
	w.waitForAnswers()
	link.Stall()
	w.do("type", "\n~.")
	w.expectShell()
}
