package picture

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// striped has a pixel of each of 256 colours in turn, a label outside the board and a long name in a corner.
func striped(width, height int) View {
	palette, scene := make([]sim.Color, 256), new(sim.Scene)
	for i := range palette {
		palette[i].RGB = uint32(i)<<16 | 0x40
	}
	scene.Board.Reset(width, height, palette)
	for i := range scene.Board.Pixels {
		scene.Board.Pixels[i] = uint8(i + 1)
	}
	scene.Labels = []sim.Label{{X: -9, Y: 999, Text: "♠ 秘密"}}
	scene.Scores[1].Alive = true
	return View{Game: new(sim.Game), Scene: scene, Names: sim.BySeat[string]{1: strings.Repeat("W", 16)}}
}

func TestABoardOfAnySizeIsDrawn(t *testing.T) {
	long := strings.Repeat("long ", 60)
	for _, size := range []image.Point{{0, 0}, {1, 1}, {256, 1}, {1, 256}, {256, 256}, {2000, 3}} {
		view := striped(size.X, size.Y)
		file, err := Card{Server: long, Heading: long, Caption: long, Rows: make([]Row, 20)}.PNG(view)
		if _, decoding := png.DecodeConfig(bytes.NewReader(file)); err != nil || decoding != nil {
			t.Errorf("the card of %v: %v, %v", size, err, decoding)
		}
		animation := NewAnimation(view, long, long)
		for range 3 {
			animation.Add(view, time.Second/15)
		}
		file, err = animation.GIF()
		// Frames that are alike become one.
		if got, decoding := gif.DecodeAll(bytes.NewReader(file)); err != nil || decoding != nil || len(got.Delay) != 1 || got.Delay[0] != 20 {
			t.Errorf("the GIF of %v: %v, %v", size, err, decoding)
		}
	}
}

func TestAGIFEndsOnItsLastBoard(t *testing.T) {
	view := striped(4, 4)
	view.Scene.Labels, view.Names[1] = nil, ""
	animation := NewAnimation(view, "", "")
	animation.Add(view, time.Second)
	view.Scene.Board.Set(3, 3, 200)
	animation.Add(view, time.Second)
	file, _ := animation.GIF()
	got, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil || len(got.Image) != 2 {
		t.Fatal(err)
	}
	if last := got.Image[1]; last.Rect != image.Rect(252, 252, 336, 336) || last.At(300, 300) != Color(200<<16|0x40).rgba() {
		t.Errorf("the second frame covers %v with %v", last.Rect, last.At(300, 300))
	}
}

func TestANameIsDrawnOnlyIfItCanBeRead(t *testing.T) {
	for name, want := range map[string]string{"Zoe\u0308": "Zoë", "Юля": "Юля", "ada 🚀": "ada", "戦車": "other", "a戦車": "other", "": ""} {
		if got := Legible(name, "other"); got != want {
			t.Errorf("%q is drawn as %q", name, got)
		}
	}
}
