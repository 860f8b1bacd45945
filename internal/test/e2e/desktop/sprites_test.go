package desktop

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/stepped"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

var floorColor, squareColor = color.RGBA{G: 200, A: 255}, color.RGBA{R: 200, B: 200, A: 255}

const squareSize = 4 * sim.Pixel

// squareAt is the centre of the one sprite, which is never at the corner of a cell.
func squareAt(scene *sim.Scene) image.Point {
	return image.Pt(28*sim.Pixel+90+scene.Scores[1].X*40, 20*sim.Pixel+150)
}

// plainArt has colours that nothing else on the screen has.
func plainArt() *sim.Art {
	fill := func(picture *image.RGBA, c color.Color) {
		draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	}
	return &sim.Art{
		Background: func(picture *image.RGBA, _ string) { fill(picture, floorColor) },
		Sheets: []sim.Sheet{{Frames: 2, Width: squareSize, Height: squareSize, Draw: func(picture *image.RGBA, frame int) {
			fill(picture, [...]color.Color{color.White, squareColor}[frame])
		}}},
		Place: func(sprites []sim.Sprite, scene *sim.Scene, _ sim.Mode) []sim.Sprite {
			at := squareAt(scene)
			return append(sprites, sim.Sprite{Frame: 1, X: int32(at.X), Y: int32(at.Y)})
		},
	}
}

// boundsOf returns the rectangle round all the pixels of a colour.
func boundsOf(picture *image.RGBA, c color.RGBA) (bounds image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y) == c {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

// insistOnSprites returns a player who has chosen them, so that a busy machine cannot pass for a slow link.
func insistOnSprites(t *testing.T, h *host.Host) terminal.SSH {
	ssh := terminal.SSH{Addr: h.SSH, Key: terminal.NewKey(t)}
	term := ssh.Open(t, alone)
	term.WaitFor("WASD drive")
	term.Type("\x1b[27u")
	choose := func(label string) {
		term.WaitFor(label)
		for !strings.Contains(term.Screen(), "► "+label) {
			_, row, _ := strings.Cut(term.Screen(), "► ")
			term.Type(terminal.Down)
			term.WaitUntil("the next row", func(screen string) bool {
				_, now, found := strings.Cut(screen, "► ")
				return found && !strings.HasPrefix(now, row[:8])
			})
		}
	}
	choose("Settings")
	term.Type(terminal.Enter)
	choose("Arena")
	term.Type(terminal.Right)
	term.WaitFor("‹ sprites ›")
	host.Eventually(t, "the choice to be saved", func() bool { return h.Count(`SELECT count(*) FROM settings WHERE value = 'sprites'`) == 1 })
	term.Type(terminal.CtrlC)
	term.ExitCode()
	return ssh
}

func TestKittyShowsSpritesToThePixelAndKeepsNone(t *testing.T) {
	rules := tanks.Game()
	rules.Art = plainArt()
	game := stepped.New(t, rules)
	h := host.StartServer(t, server.New(game.Served))
	w := open(t, append(slices.Clone(kitty), "-o", "background=white"), insistOnSprites(t, h), "tanks images --bots off --seats 1 --time 1h --map crossfire")
	w.waitFor("WASD drive")

	var floor, square image.Rectangle
	defer func() { t.Logf("the floor was last at %v, and the square at %v", floor, square) }()
	expect := func(what string, holds func() bool) {
		t.Helper()
		host.Eventually(t, what, func() bool {
			picture := w.screen.Picture(t)
			floor, square = boundsOf(picture, floorColor), boundsOf(picture, squareColor)
			return holds()
		})
	}
	inPlace := func() bool {
		scene := game.Scene()
		near := func(got, at image.Point) bool {
			const slack = 3 // for the rounding of sizes
			want := floor.Min.Add(image.Pt(at.X*floor.Dx()/scene.Board.Width, at.Y*floor.Dy()/scene.Board.Height).Div(sim.Pixel))
			return got.Sub(want).In(image.Rect(-slack, -slack, slack+1, slack+1))
		}
		half := image.Pt(squareSize/2, squareSize/2)
		return !square.Empty() && near(square.Min, squareAt(scene).Sub(half)) && near(square.Max, squareAt(scene).Add(half))
	}
	expect("the sprite", inPlace)
	first, firstFloor, way := square, floor, 1
	if game.Scene().Scores[1].X > game.Scene().Board.Width/2 {
		way = -1
	}
	w.do("keydown", map[int]string{1: "d", -1: "a"}[way])
	game.StepWhen("a course", 30, func(_ *sim.Scene, inputs *stepped.Inputs) bool { return int(inputs[1].Move.X) == way })
	w.do("keyup", "a", "keyup", "d")
	expect("the sprite to move", func() bool { return square != first && inPlace() })

	w.do("key", "question")
	expect("the help to cover it", func() bool { return square == image.Rectangle{} })
	w.do("key", "Escape")
	expect("the help to go", inPlace)
	w.do("key", "ctrl+shift+minus")
	expect("sprites for a smaller font", func() bool { return floor.Dx() < firstFloor.Dx() && inPlace() })
	h.Stop() // the release of a key that quits might reach the shell
	w.expectShell()
	expect("no image", func() bool { return floor.Empty() && square.Empty() })
}
