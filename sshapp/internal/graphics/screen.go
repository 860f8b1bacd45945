package graphics

import (
	"hash/maphash"
	"image"
	"math"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A Screen is the images of one terminal. A drawing calls Load and then, if that allows it,
// Show. Clear must come before the terminal is given back.
type Screen struct {
	Cache *Cache
	// Payer is charged for the images that are drawn and sent. Spare returns how many bytes
	// of them the link can take now. Both may be nil, for no limit.
	Payer func() limits.Payer
	Spare func() int
	// Wanted is false while the viewer is to have cells.
	Wanted bool

	questions
	uploads

	art          *sim.Art
	largestScale float64
	broken       bool
	busy         bool

	// geometry is that of the last Load, and placed is where the background was last put.
	geometry
	placed       Stage
	showing      bool
	game, extras layer
	own          Scene
	icons        []IconRow
	tiles        tiles
}

func (s *Screen) payer() limits.Payer {
	if s.Payer == nil {
		return limits.Payer{}
	}
	return s.Payer()
}

// Busy reports whether the last Load was on its way to sprites, and another should follow soon.
func (s *Screen) Busy() bool { return s != nil && s.busy }

// Showing reports whether the terminal shows sprites.
func (s *Screen) Showing() bool { return s.showing }

// Resized says that the window has changed, and perhaps its font.
func (s *Screen) Resized(display *screen.Display) {
	s.Hide(display)
	if s.queried {
		s.outdated, s.settled = true, time.Now().Add(settleTime)
	}
}

// Usable reports whether Load is worth calling for a game.
func (s *Screen) Usable(art *sim.Art) bool {
	return s != nil && s.Wanted && s.capable && art != nil
}

// MostColumns returns how many columns a pixel of a game's board may take, if it is to have sprites.
func (s *Screen) MostColumns(art *sim.Art) float64 {
	if !s.Usable(art) || s.reported == (image.Point{}) {
		return math.Inf(1)
	}
	largest := s.largestScale
	if art != s.art {
		largest = largestScale(art)
	}
	// A board's last row of cells may be only half filled, which stretches it a little.
	return (largest - 1) / max(float64(s.reported.X), float64(s.reported.Y)/2)
}

// Load works towards showing some contents, and reports whether the terminal has enough of what they
// need. Until it has, it shows no image, and the caller draws cells.
func (s *Screen) Load(display *screen.Display, contents *Contents, stage Stage) bool {
	if contents.art != s.art {
		s.Clear(display)
		s.art, s.largestScale = contents.art, largestScale(contents.art)
	}
	if contents.panicked != nil && !s.broken {
		s.broken = true
		s.Cache.logPanic(contents.panicked)
	}
	s.busy = false
	if s.known() && !s.broken && s.find(display, contents, stage) && s.send(display, contents) {
		return true
	}
	s.hide(display)
	return false
}

// find gets the images from the cache.
func (s *Screen) find(display *screen.Display, contents *Contents, stage Stage) bool {
	next := geometry{stage, s.reported, s.held[sheetsSlot]}
	if next == s.geometry && s.showing && contents.description == s.held[backgroundSlot].description {
		return true
	}
	if next.Shown != s.Shown || next.cell != s.cell {
		s.hide(display)
	}
	scale := stage.scale(next.cell)
	size, _ := stage.background(next.cell)
	found := max(scale.X, scale.Y) <= s.largestScale &&
		s.hold(display, sheetsSlot, key{art: s.art, scale: scale}) &&
		s.hold(display, backgroundSlot, key{art: s.art, description: contents.description, size: size})
	s.geometry = geometry{stage, next.cell, s.held[sheetsSlot]}
	return found
}

// sharedScenes is how many geometries in a room can share their scenes.
const sharedScenes = 16

var slotSeed = maphash.MakeSeed()

// Slot returns a small number that screens of one geometry have in common, after Load.
func (s *Screen) Slot() int {
	return int(maphash.Comparable(slotSeed, [...]int{s.Board.Min.X, s.Board.Min.Y, s.Board.Max.X, s.cell.X, s.cell.Y}) % sharedScenes)
}

// Arrange fills a scene, for this screen and any that are like it.
func (s *Screen) Arrange(scene *Scene, contents *Contents) {
	scene.fill(s.geometry, contents.sprites, &s.game)
}

// Show puts the contents that were loaded on the screen, and the backgrounds that the text has
// been painted without. It uses a shared scene of the contents if that suits it.
func (s *Screen) Show(display *screen.Display, contents *Contents, shared *Scene) {
	if !s.showing || s.placed != s.Stage {
		s.placeBackground(display)
	}
	if !s.sentSheets.includes(&contents.sheets) {
		arrived := slices.DeleteFunc(slices.Clone(contents.sprites), func(sprite sim.Sprite) bool { return !s.sentSheets.has(sprite.Sheet) })
		contents, shared = &Contents{sprites: arrived}, nil
	}
	if shared == nil || shared.geometry != s.geometry {
		shared = &s.own
		s.Arrange(shared, contents)
	}
	s.advance(display, &s.game, shared)
	if fills, changed := display.Fills(); changed {
		display.SendImages(func(out []byte) []byte { return s.tiles.appendChanges(out, fills, s.cell) })
	}
}

// ShowMarkers follows Show, with the viewer's own piece and the ghost, in the units of a
// [sim.Entity]. Either may be nil.
func (s *Screen) ShowMarkers(display *screen.Display, own, ghost *image.Point) {
	sprites := make([]sim.Sprite, 0, 2)
	if ghost != nil {
		sprites = append(sprites, sim.Sprite{Sheet: ghostSheet(s.art), X: int32(ghost.X), Y: int32(ghost.Y)})
	}
	if own != nil {
		sprites = append(sprites, sim.Sprite{Sheet: ownSheet(s.art), X: int32(own.X), Y: int32(own.Y)})
	}
	if len(sprites)+len(s.extras.placements) > 0 {
		s.own.fill(s.geometry, sprites, &s.extras)
		s.advance(display, &s.extras, &s.own)
	}
}

func (s *Screen) advance(display *screen.Display, shown *layer, scene *Scene) {
	if shown.serial == scene.from {
		display.SendImages(func(out []byte) []byte { return append(out, scene.commands...) })
	} else {
		display.SendImages(func(out []byte) []byte {
			return s.own.differ.appendChanges(out, &s.geometry, shown.placements, scene.placements)
		})
	}
	shown.placements, shown.serial = append(shown.placements[:0], scene.placements...), scene.serial
}

func (s *Screen) placeBackground(display *screen.Display) {
	display.SendImages(func(out []byte) []byte {
		out = screen.AppendMove(out, screen.Nowhere(), s.Shown.Min)
		if !s.showing && s.ghostty {
			out = append(out, showSpacer...)
		}
		size, coarseness := s.background(s.cell)
		part := inPixels(s.Shown.Sub(s.Board.Min), s.cell)
		out = beginPlace(out, backgroundID, 1, s.z(-1), image.Rectangle{Min: part.Min.Div(coarseness), Max: part.Max.Div(coarseness)}, size)
		if coarseness > 1 {
			return endStretch(out, s.Shown.Size())
		}
		return endPlace(out, image.Point{})
	})
	s.showing, s.placed = true, s.Stage
}

// Hide takes every image off the screen. The terminal keeps them for the next Show.
func (s *Screen) Hide(display *screen.Display) {
	if s != nil {
		s.busy = false
		s.hide(display)
	}
}

func (s *Screen) hide(display *screen.Display) {
	if !s.showing {
		return
	}
	display.SendImages(func(out []byte) []byte {
		for _, shown := range [...]*layer{&s.game, &s.extras} {
			for rest := shown.placements; len(rest) > 0; _, rest = cutAt(rest, rest[0].sheet()+1) {
				out = appendRemove(out, firstSheetID+rest[0].sheet(), 0)
			}
		}
		if len(s.icons) > 0 {
			out = appendRemove(out, firstSheetID+legendSheet(s.art), 0)
		}
		if s.ghostty {
			out = append(out, removeSpacer...)
		}
		return s.tiles.appendChanges(appendRemove(out, backgroundID, 0), nil, s.cell)
	})
	display.OmitBackgrounds(false)
	s.showing, s.game, s.extras, s.icons = false, layer{}, layer{}, nil
}

// Clear has the terminal forget every image.
func (s *Screen) Clear(display *screen.Display) {
	if s == nil || s.art == nil {
		return
	}
	s.drop(display, sheetsSlot)
	s.drop(display, backgroundSlot)
	s.art, s.broken, s.busy, s.geometry, s.own = nil, false, false, geometry{}, Scene{}
}
