package snakes

import (
	"maps"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

func TestASnakesSpritesFollowItsBends(t *testing.T) {
	const right, left, up = 1, 4, 8
	// It has turned back beside itself, and its head points left.
	m := staged(battle, []point{{5, 5}, {6, 5}, {7, 5}, {7, 6}, {6, 6}, {5, 6}, {4, 6}})
	var scene sim.Scene
	m.Paint(&scene)
	got := map[point]int{}
	for _, s := range place(nil, &scene, battle) {
		if s.Sheet != appleInk {
			got[point{int(s.X) / sim.Pixel, int(s.Y) / sim.Pixel}] = s.Frame
		}
	}
	want := map[point]int{{5, 5}: 2, {6, 5}: left, {7, 5}: left, {7, 6}: up, {6, 6}: right, {5, 6}: right, {4, 6}: right}
	if !maps.Equal(got, want) {
		t.Errorf("the frames are %v, want %v", got, want)
	}
}

func TestAStrangersBoardGetsOnlySpritesThatExist(t *testing.T) {
	for _, width := range []int{1, side} {
		var scene sim.Scene
		scene.Board.Reset(width, side, nil)
		for i := range scene.Board.Pixels {
			scene.Board.Pixels[i] = []uint8{bodyInks, bodyInks, bodyInks, bodyInks, bodyInks, headInks, uint8(i)}[i%7]
		}
		for _, s := range place(nil, &scene, race) {
			if s.Frame >= sprites.Sheets[s.Sheet].Frames {
				t.Fatalf("placed %+v", s)
			}
		}
	}
}
