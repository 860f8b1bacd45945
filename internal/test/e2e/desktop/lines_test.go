package desktop

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/stepped"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

// unadvised keeps the room from asking the bots at each of its ticks, which would make their play depend on the clock.
type unadvised struct{ sim.Match }

func (unadvised) Bot(sim.Seat, sim.Level) sim.Input { return sim.Input{} }

func TestXtermKeepsNoLinesWherePiecesHavePassed(t *testing.T) {
	game := stepped.New(t, tanks.Game())
	served := game.Served
	served.New = func(settings sim.Settings) sim.Match { return unadvised{game.Served.New(settings)} }
	h := host.StartServer(t, server.New(served))
	xterm := []string{"xterm", "-u8", "-fa", "DejaVu Sans Mono", "-fs", "11", "-tn", "xterm-256color", "-b", "0", "-bw", "0", "-geometry", "80x24+0+0", "-e"}
	w := open(t, xterm, terminal.SSH{Addr: h.SSH}, "tanks busy --bot-count 7 --time 1h --map crossfire")
	w.waitFor("WASD drive")
	w.do("mousemove", "1020", "760")
	var cell image.Point
	geometry := w.do("getwindowfocus", "getwindowgeometry")
	if _, err := fmt.Sscanf(geometry[strings.LastIndex(geometry, " ")+1:], "%dx%d", &cell.X, &cell.Y); err != nil {
		t.Fatalf("%q: %v", geometry, err)
	}
	cell = image.Pt(cell.X/80, cell.Y/24)

	game.Scene()
	for range 40 {
		var advice stepped.Inputs
		for seat := sim.Seat(1); seat <= 8; seat++ {
			advice[seat] = game.Advice(seat)
		}
		before, _ := w.read("drawn")
		game.StepWhen("a round in play", 3, func(_ *sim.Scene, inputs *stepped.Inputs) bool {
			*inputs = advice
			return true
		})
		host.Eventually(t, "the steps to be drawn", func() bool {
			now, _ := w.read("drawn")
			return len(now) > len(before)
		})
	}

	// The match stands still, so xterm catches up: then a space is all one colour, and a block is not.
	var wrong []image.Point
	defer func() { t.Logf("the cells that differ from what was sent: %v", wrong) }()
	host.Eventually(t, "xterm to show only what was sent", func() bool {
		sent, shown, blocks := w.emulated(), w.screen.Picture(t), 0
		wrong = nil
		for y := 1; y <= 20; y++ {
			for x := 1; x <= 58; x++ {
				content := sent.CellAt(x, y).Content
				plain := isPlain(shown, image.Rectangle{Max: cell}.Add(image.Pt(x*cell.X, y*cell.Y)))
				block := content == "▀" || content == "▄"
				if block {
					blocks++
				}
				if content == " " && !plain || block && plain {
					wrong = append(wrong, image.Pt(x, y))
				}
			}
		}
		return blocks > 0 && wrong == nil
	})
}

func isPlain(picture *image.RGBA, area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if picture.RGBAAt(x, y) != picture.RGBAAt(area.Min.X, area.Min.Y) {
				return false
			}
		}
	}
	return true
}
