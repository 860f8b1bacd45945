package tanks

import (
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// These keep the painting of a stranger's scene quick. No round comes near them.
const (
	mostPainted   = 512
	longestBeam   = 256 * pixel
	widestBlast   = 16 * pixel
	longestEvent  = 1 << 16
	fastestThing  = 64 * pixel
	mostTilesWide = 64
)

// repaint is the game's Repaint.
func repaint(scene *sim.Scene, mode sim.Mode) {
	outside := func(most int32, values ...int32) bool { return slices.Min(values) < 0 || slices.Max(values) > most }
	scene.Entities = slices.DeleteFunc(scene.Entities[:min(len(scene.Entities), mostPainted)], func(e sim.Entity) bool {
		return outside(fullTurn, e.Heading, e.Aim) || outside(2*fastestThing, e.VX+fastestThing, e.VY+fastestThing) || e.Value > longestBeam ||
			e.Kind == droneKind && droneSprites[e.Variant] == nil || e.Kind == weaponKind && weaponSprites[e.Variant] == nil ||
			e.Kind == targetKind && targetSprites[e.Variant] == nil
	})
	scene.Events = slices.DeleteFunc(scene.Events[:min(len(scene.Events), mostPainted)], func(e sim.Event) bool {
		return outside(longestEvent, e.Age, e.Life) || e.Age >= e.Life || outside(fullTurn, e.From) || outside(widestBlast, e.Size)
	})
	terrain := &scene.Terrain
	if max(terrain.Columns, terrain.Rows) > mostTilesWide {
		*terrain = sim.Terrain{}
	}
	scene.Board.Reset(terrain.Columns*tilePixels, terrain.Rows*tilePixels, paletteOf(mode))
	for y := range scene.Board.Height {
		pixels := scene.Board.Pixels[y*scene.Board.Width:]
		for column, kind := range []byte(terrain.Tiles[y/tilePixels*terrain.Columns:][:terrain.Columns]) {
			*(*[tilePixels]uint8)(pixels[column*tilePixels:]) = tileLooks[kind][y%tilePixels]
		}
	}
	brush{&scene.Board, tilePixels}.scene(scene)
}

// tileLooks has the pixels of each kind of tile, since an edge repaints every room at every tick.
var tileLooks = func() (looks [256][tilePixels][tilePixels]uint8) {
	board := sim.Board{Width: tilePixels, Height: tilePixels, Pixels: make([]uint8, tilePixels*tilePixels)}
	for kind := range looks {
		brush{&board, tilePixels}.tile(cell{}, byte(kind), false)
		for y := range tilePixels {
			copy(looks[kind][y][:], board.Pixels[y*tilePixels:])
		}
	}
	return looks
}()
