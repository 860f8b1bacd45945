package maptest

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/sim"
)

// fullestBoard is the empty arena of the mode that shows the most of it, such as its bases.
func fullestBoard(trials []trial) (fullest sim.Board) {
	most := 0
	for _, t := range trials {
		b := t.begin(0, 0)
		// Some things, such as pickups, appear only after a while.
		for ticks := 0; ticks < lifeSeconds*t.game.TickRate && t.contested() && !b.match.Over(); ticks++ {
			b.match.Step(new(sim.BySeat[sim.Input]))
		}
		board := b.paint().Board
		colours := len(slices.Compact(slices.Sorted(slices.Values(board.Pixels))))
		if most == 0 || colours > most && t.contested() {
			fullest, most = board, colours
		}
	}
	return fullest
}

// draw gives each character two pixels, one above the other, as a terminal's match does.
func draw(board sim.Board, spawns []spawn, coloured bool) string {
	marked := map[image.Point]byte{}
	for _, s := range spawns {
		marked[image.Pt(s.at.X, s.at.Y/2)] = s.mark
	}
	var out strings.Builder
	edge := "+" + strings.Repeat("-", board.Width) + "+\n"
	out.WriteString(edge)
	for row := range (board.Height + 1) / 2 {
		out.WriteByte('|')
		for x := range board.Width {
			upper, lower := board.At(x, 2*row), board.At(x, 2*row+1)
			switch mark := marked[image.Pt(x, row)]; {
			case !coloured:
				out.WriteByte(cmp.Or(mark, board.Palette[max(upper, lower)].Glyph, ' '))
			case mark != 0:
				out.WriteString(ansi.NewStyle().ForegroundColor(ansi.Black).BackgroundColor(ansi.BrightWhite).Styled(string(mark)))
			default:
				out.WriteString(ansi.NewStyle().ForegroundColor(rgb(board.Palette[upper])).BackgroundColor(rgb(board.Palette[lower])).Styled("▀"))
			}
		}
		out.WriteString("|\n")
	}
	return out.String() + edge
}

func rgb(c sim.Color) ansi.RGBColor {
	return ansi.RGBColor{R: uint8(c.RGB >> 16), G: uint8(c.RGB >> 8), B: uint8(c.RGB)}
}
