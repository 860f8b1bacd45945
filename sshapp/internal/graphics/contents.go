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
	// panicked is what the game's code panicked with, if it did.
	panicked any
}

// Fill replaces the contents with those of a scene.
func (c *Contents) Fill(art *sim.Art, scene *sim.Scene, mode sim.Mode) {
	*c = Contents{art: art, sprites: c.sprites[:0]}
	defer func() { c.panicked = recover() }()
	c.sprites = atlas.Place(art, c.sprites, scene, mode)
	if art.Map != nil {
		c.description = art.Map(scene)
	}
	for i := range c.sprites {
		c.sheets.add(c.sprites[i].Sheet)
	}
	c.sheets.add(ghostSheet(art))
	c.sheets.add(ownSheet(art))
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
