package graphics

import (
	"github.com/hovershell/hovershell/internal/atlas"
	"github.com/hovershell/hovershell/sim"
)

// Contents are what a game shows at one tick, on any screen.
type Contents struct {
	art         *sim.Art
	sprites     []sim.Sprite
	description string
	sheets      sheetSet
	// pieces are the sheets of the sprites that lie on a player.
	pieces sheetSet
	// panicked is nil unless the game's code did.
	panicked *artPanic
}

// Fill replaces the contents with those of a scene.
func (c *Contents) Fill(art *sim.Art, scene *sim.Scene, mode sim.Mode) {
	*c = Contents{art: art, sprites: c.sprites[:0]}
	defer func() { c.panicked = caught(recover()) }()
	c.sprites = atlas.Place(art, c.sprites, scene, mode)
	if art.Map != nil {
		c.description = art.Map(scene)
	}
	for i := range c.sprites {
		sprite := &c.sprites[i]
		c.sheets.add(sprite.Sheet)
		if !c.pieces.has(sprite.Sheet) && liesOnPlayer(sprite, scene) {
			c.pieces.add(sprite.Sheet)
		}
	}
	c.sheets.add(ghostSheet(art))
	c.sheets.add(ownSheet(art))
}

func liesOnPlayer(sprite *sim.Sprite, scene *sim.Scene) bool {
	x, y := int(sprite.X)/sim.Pixel, int(sprite.Y)/sim.Pixel
	for seat := range scene.Scores {
		if score := &scene.Scores[seat]; score.Alive && score.X == x && score.Y == y {
			return true
		}
	}
	return false
}

const maxSheets = sim.MaxSheets + 3

type sheetSet [maxSheets/64 + 1]uint64

func (s *sheetSet) add(sheet int) { s[sheet/64] |= 1 << (sheet % 64) }

func (s *sheetSet) has(sheet int) bool { return s[sheet/64]>>(sheet%64)&1 != 0 }

func (s *sheetSet) includes(other *sheetSet) bool {
	for i := range s {
		if other[i]&^s[i] != 0 {
			return false
		}
	}
	return true
}
