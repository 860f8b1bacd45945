package hud

import (
	"cmp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

var everyLook = []screen.Look{look256, {Depth: screen.Colors16}, {Depth: screen.Colors256, ASCII: true}, {ASCII: true}}

// arenaText returns the letters on the board at 80 by 24, with a dot for each cell that has none.
func arenaText(t tick, look screen.Look) string {
	picture := viewKey{look: look, zoom: zoom{halves: plainHalves}}.picture(again(t.frame))
	rows := make([]string, (picture.Height+1)/2)
	for y := range rows {
		row := []rune(strings.Repeat(".", picture.Width))
		for _, letter := range picture.Row(y) {
			row[letter.At.X] = letter.Cell.Rune
		}
		rows[y] = string(row)
	}
	return strings.Join(rows, "\n")
}

func TestPickupsFlagsBasesAndCarriersAreNamedOnEveryMap(t *testing.T) {
	t.Parallel()
	game, all := tanks.Game(), map[string]bool{}
	for index, arena := range game.Maps {
		wanted, whole := map[string]int{}, map[string]int{}
		for i, now := range record(game, 2, index, 1800) {
			if i%5 != 0 {
				continue
			}
			counts := map[string]int{}
			for _, e := range now.frame.Entities {
				team := map[sim.Team]string{sim.Blue: "blue ", sim.Red: "red "}[e.Team]
				switch {
				case e.Variant == "carried":
					counts["HAS FLAG"]++
				case e.Kind == "flag", e.Kind == "base":
					counts[team+e.Kind]++
				case e.Kind == "repair", e.Kind == "rapid", e.Kind == "weapon":
					counts[cmp.Or(e.Variant, e.Kind)]++
				}
			}
			text := arenaText(now, everyLook[i/5%len(everyLook)])
			for name, count := range counts {
				all[name], wanted[name], whole[name] = true, wanted[name]+count, whole[name]+min(count, strings.Count(text, name))
			}
		}
		// A piece that passes hides a letter or two, and eight tanks make a crowd.
		for name := range wanted {
			t.Logf("%s: %s %d of %d", arena.Name, name, whole[name], wanted[name])
			if 3*whole[name] < 2*wanted[name] {
				t.Errorf("on %s, %q is whole only %d times of %d", arena.Name, name, whole[name], wanted[name])
			}
		}
	}
	if len(all) != 10 {
		t.Errorf("only these were played: %v", all)
	}
}

func TestEveryAppleAndNothingElseIsInBrackets(t *testing.T) {
	t.Parallel()
	now := record(snakes.Game(), 0, 0, 1)[0]
	board, apples := &now.frame.Board, 0
	for _, look := range everyLook {
		rows := strings.Split(arenaText(now, look), "\n")
		for i, pixel := range board.Pixels {
			x, y := i%board.Width, i/board.Width
			if pixel == 0 || x == 0 || x == board.Width-1 {
				continue
			}
			apple := board.Palette[pixel].Owner == sim.Nobody
			if apple && board.At(x-1, y)|board.At(x-1, y^1)|board.At(x+1, y)|board.At(x+1, y^1) != 0 {
				continue // a snake hides a bracket
			}
			if apple {
				apples++
			}
			if around := rows[y/2][x-1 : x+2]; (around == "(.)") != apple {
				t.Errorf("in %v, the pixel at %d, %d has %q:\n%s", look, x, y, around, strings.Join(rows, "\n"))
			}
		}
	}
	if apples == 0 {
		t.Error("there is no apple")
	}
}
