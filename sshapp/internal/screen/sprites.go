package screen

import (
	"image"
	"slices"
)

// A Sprite is one narrow character that floats over the board, under any text.
type Sprite struct {
	At   image.Point
	Cell Cell
}

type shownSprite struct {
	Sprite
	erased bool // a change of the board has drawn over it
}

// ShowSprites replaces the sprites. No two may be in one place.
func (d *Display) ShowSprites(sprites []Sprite) {
	for _, old := range d.sprites {
		replaced := slices.ContainsFunc(sprites, func(s Sprite) bool { return s.At == old.At })
		if !old.erased && !replaced {
			d.drawOnBoard(old.At, d.boardCell(&d.board, old.At))
		}
	}
	for _, sprite := range sprites {
		if !slices.Contains(d.sprites, shownSprite{Sprite: sprite}) && d.isHole(sprite.At) {
			d.draw(sprite.At, d.look.normal(sprite.Cell))
		}
	}
	d.sprites = d.sprites[:0]
	for _, sprite := range sprites {
		if d.isHole(sprite.At) {
			d.sprites = append(d.sprites, shownSprite{Sprite: sprite})
		}
	}
}
