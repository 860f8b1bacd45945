package atlas

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func decode(t *testing.T, m *Image) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(m.PNG))
	if err != nil {
		t.Fatal(err)
	}
	if picture.Bounds().Size() != m.Size {
		t.Fatalf("the PNG is %v, and not %v", picture.Bounds(), m.Size)
	}
	return picture
}

func TestEachFrameIsWhereItIsSaidToBe(t *testing.T) {
	shade := func(frame int) color.RGBA { return color.RGBA{R: uint8(4 * frame), A: 0xff} }
	sheet := sim.Sheet{Frames: sim.MaxFrames, Width: 2 * sim.Pixel, Height: sim.Pixel, Draw: func(picture *image.RGBA, frame int) {
		draw.Draw(picture, picture.Rect, image.NewUniform(shade(frame/8*8)), image.Point{}, draw.Src)
	}}
	for _, scale := range []Scale{{4, 5}, {100, 2}} {
		m := Sheet(sheet, scale)
		picture := decode(t, m)
		if m.FrameSize != image.Pt(int(2*scale.X), int(scale.Y)) || m.Size.X > widest {
			t.Errorf("at %v a frame is %v, in %v", scale, m.FrameSize, m.Size)
		}
		for frame := range sheet.Frames {
			for _, at := range []image.Point{m.Frame(frame).Min, m.Frame(frame).Max.Sub(image.Pt(1, 1))} {
				if got := color.RGBAModel.Convert(picture.At(at.X, at.Y)); got != shade(frame/8*8) {
					t.Fatalf("at %v frame %d has %v", scale, frame, got)
				}
			}
		}
	}
}

func TestAPictureOfManyColoursKeepsItsLookAndItsTransparency(t *testing.T) {
	const side = 128
	shade := func(x, y int) color.RGBA { return color.RGBA{uint8(2 * x), uint8(2 * y), 0x40, 0xff} }
	art := &sim.Art{Background: func(picture *image.RGBA, _ string) {
		for i := 1; i < side*side; i++ {
			picture.SetRGBA(i%side, i/side, shade(i%side, i/side))
		}
	}}
	picture := decode(t, Background(art, "", image.Pt(side, side)))
	if _, _, _, alpha := picture.At(0, 0).RGBA(); alpha != 0 {
		t.Error("a transparent pixel shows")
	}
	for i := 1; i < side*side; i++ {
		got, want := color.RGBAModel.Convert(picture.At(i%side, i/side)).(color.RGBA), shade(i%side, i/side)
		if red, green := int(got.R)-int(want.R), int(got.G)-int(want.G); red*red+green*green > 24*24 || got.A != 0xff {
			t.Fatalf("pixel %d is %v, and was %v", i, got, want)
		}
	}
}

func TestSpritesWithoutAFrameAreLeftOut(t *testing.T) {
	art := &sim.Art{Sheets: []sim.Sheet{{Frames: 2}}, Place: func([]sim.Sprite, *sim.Scene, sim.Mode) []sim.Sprite {
		return []sim.Sprite{{Sheet: -1}, {Sheet: 1}, {Frame: 1}, {Frame: 2}, {Frame: -1}}
	}}
	if got := Place(art, nil, new(sim.Scene), sim.Mode{}); !slices.Equal(got, []sim.Sprite{{Frame: 1}}) {
		t.Errorf("placed %v", got)
	}
}

func TestAFullRoomOfTanksBeginsWithUnder300KBInALargeWindow(t *testing.T) {
	game, scene := tanks.Game(), new(sim.Scene)
	match := game.New(sim.Settings{Mode: game.Modes[0], Map: game.Maps[0]})
	for seat := range sim.Seat(sim.MaxSeats) {
		match.Join(seat + 1)
	}
	match.Paint(scene)
	scale := Scale{22.5, 24} // 200 by 55 cells of 9 by 19 pixels
	size := image.Pt(int(float64(scene.Board.Width)*scale.X), int(float64(scene.Board.Height)*scale.Y))
	total, sent := len(Background(game.Art, game.Art.Map(scene), size).PNG), map[int]bool{}
	for _, sprite := range Place(game.Art, nil, scene, game.Modes[0]) {
		if !sent[sprite.Sheet] {
			total, sent[sprite.Sheet] = total+len(Sheet(game.Art.Sheets[sprite.Sheet], scale).PNG), true
		}
	}
	if base64 := total * 4 / 3; base64 > 300_000 || len(sent) <= sim.MaxSeats {
		t.Errorf("the map and %d sheets take %d bytes", len(sent), base64)
	}
}
