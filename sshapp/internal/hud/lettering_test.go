package hud

import (
	"testing"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestANameMovesOutOfAnExplosionButNotForAShell(t *testing.T) {
	t.Parallel()
	game := tanks.Game()
	// nameWith returns the letters and the row of a tank's name, with so many pixels lit above the tank.
	nameWith := func(width int) (name string, row int) {
		frame := &room.Frame{Room: room.Info{Game: &game}}
		frame.Board.Reset(40, 40, []sim.Color{{}, {RGB: 0xffffff}})
		frame.Players[1].Name, frame.Scores[1] = "grace", sim.Score{Alive: true, X: 21, Y: 20}
		for i := range 9 {
			frame.Board.Set(20+i%3, 19+i/3, 1)
		}
		for x := range width {
			frame.Board.Set(21+x, 16, 1)
		}
		for _, letter := range (viewKey{look256, zoom{halves: plainHalves}, true, false}).picture(frame).Letters {
			if letter.Cell.Rune != '1' {
				name, row = name+string(letter.Cell.Rune), letter.At.Y
			}
		}
		return name, row
	}
	_, above := nameWith(0)
	if name, row := nameWith(1); row != above || len(name) != len("grace")-1 {
		t.Errorf("behind a shell the name is %q on row %d, and it was on %d", name, row, above)
	}
	if name, row := nameWith(3); name != "grace" || row <= above {
		t.Errorf("behind an explosion the name is %q on row %d, and it was on %d", name, row, above)
	}
}
