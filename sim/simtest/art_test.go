package simtest

import (
	"fmt"
	"image"
	"image/draw"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

func dotsWithArt() sim.Game {
	fill := func(picture *image.RGBA) { draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src) }
	game := dotsWith(flaw{})
	game.Art = &sim.Art{
		Sheets:     []sim.Sheet{{Frames: 2, Width: sim.Pixel, Height: sim.Pixel, Draw: func(picture *image.RGBA, _ int) { fill(picture) }}},
		Place:      placing(sim.Sprite{Frame: 1}),
		Background: func(picture *image.RGBA, _ string) { fill(picture) },
	}
	return game
}

func placing(all ...sim.Sprite) func([]sim.Sprite, *sim.Scene, sim.Mode) []sim.Sprite {
	return func(sprites []sim.Sprite, _ *sim.Scene, _ sim.Mode) []sim.Sprite { return append(sprites, all...) }
}

func TestSoundArtPasses(t *testing.T) { Run(t, dotsWithArt()) }

func TestAFlawInTheArtIsNamed(t *testing.T) {
	calls := 0
	for want, spoil := range map[string]func(*sim.Art){
		"needs a Place":        func(a *sim.Art) { a.Place = nil },
		"it has 0 frames":      func(a *sim.Art) { a.Sheets[0].Frames = 0 },
		"a frame is 3 by":      func(a *sim.Art) { a.Sheets[0].Width = 3 },
		"Art.Ghost: it has 0":  func(a *sim.Art) { a.Ghost.Draw = a.Sheets[0].Draw },
		"each of the 0 pieces": func(a *sim.Art) { a.Legend = a.Sheets[0] },
		"index out of range":   func(a *sim.Art) { a.Sheets[0].Draw = func(p *image.RGBA, _ int) { p.Pix[1000] = 1 } },
		"drawn again":          func(a *sim.Art) { a.Sheets[0].Draw = func(p *image.RGBA, _ int) { calls++; p.Pix[0] = uint8(calls) } },
		"frame 2 of sheet 0":   func(a *sim.Art) { a.Place = placing(sim.Sprite{Frame: 2}) },
		"frame 0 of sheet 1":   func(a *sim.Art) { a.Place = placing(sim.Sprite{Sheet: 1}) },
		"place at most":        func(a *sim.Art) { a.Place = placing(make([]sim.Sprite, sim.MaxSprites+1)...) },
		"must keep nothing": func(a *sim.Art) {
			a.Place = func([]sim.Sprite, *sim.Scene, sim.Mode) []sim.Sprite { calls++; return []sim.Sprite{{X: int32(calls)}} }
		},
		"make sprites of what changes": func(a *sim.Art) { a.Map = func(s *sim.Scene) string { return fmt.Sprint(s.Scores[1].Points) } },
		"transparent":                  func(a *sim.Art) { a.Background = func(*image.RGBA, string) {} },
	} {
		game := dotsWithArt()
		spoil(game.Art)
		got := strings.Join(checkSheets(game), "\n")
		if got == "" {
			got = fmt.Sprint(checkPlay(game, everySetting(game)[0]))
		}
		if !strings.Contains(got, want) {
			t.Errorf("want a problem with %q, got %q", want, got)
		}
	}
}

func TestAPanicInWhatOnlyTerminalsCallIsFound(t *testing.T) {
	for name, spoil := range map[string]func(*sim.Game){
		"Landmarks": func(g *sim.Game) { g.Landmarks = func(*sim.Scene) []sim.Landmark { panic("a flaw") } },
		"Captions":  func(g *sim.Game) { g.Captions = func([]sim.Caption, *sim.Scene) []sim.Caption { panic("a flaw") } },
		"Detail":    func(g *sim.Game) { g.Detail = func(*sim.Board, *sim.Scene, int) { panic("a flaw") } },
	} {
		game := dotsWith(flaw{})
		spoil(&game)
		if got := fmt.Sprint(checkPlay(game, everySetting(game)[0])); !strings.Contains(got, "a flaw") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
