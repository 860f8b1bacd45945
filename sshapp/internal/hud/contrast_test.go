package hud

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// Least differences by CIEDE2000, where about 2 can just be seen side by side.
const fromGround, fromEachOther = 20, 14

var depths = map[string]screen.Depth{"no colour": screen.NoColor, "16 colours": screen.Colors16, "256 colours": screen.Colors256, "true colour": screen.TrueColor}

// gap is how unlike two colours look. The 16 colours are whatever a terminal's
// theme says, so there they can only be the same or not, as with glyphs.
func gap(depth screen.Depth, a, b sim.Color) float64 {
	shade := func(c sim.Color) colorful.Color {
		var shown color.Color = color.RGBA{R: uint8(c.RGB >> 16), G: uint8(c.RGB >> 8), B: uint8(c.RGB), A: 0xff}
		if depth == screen.Colors256 {
			shown = ansi.Convert256(shown)
		}
		made, _ := colorful.MakeColor(shown)
		return made
	}
	switch {
	case depth >= screen.Colors256:
		return 100 * shade(a).DistanceCIEDE2000(shade(b))
	case depth == screen.Colors16 && a.ANSI != b.ANSI, depth == screen.NoColor && a.Glyph != b.Glyph:
		return 100
	default:
		return 0
	}
}

// everyMode runs a check on the palette of each mode of each game, at each depth.
func everyMode(t *testing.T, check func(t *testing.T, game *sim.Game, mode sim.Mode, palette []sim.Color, depth screen.Depth)) {
	for _, game := range []sim.Game{tanks.Game(), snakes.Game()} {
		for index, mode := range game.Modes {
			palette := record(game, index, 0, 1)[0].frame.Board.Palette
			for name, depth := range depths {
				t.Run(fmt.Sprint(game.Name, " ", mode.Name, " in ", name), func(t *testing.T) { check(t, &game, mode, palette, depth) })
			}
		}
	}
}

func TestEveryPieceStandsOutFromTheGround(t *testing.T) {
	everyMode(t, func(t *testing.T, _ *sim.Game, _ sim.Mode, palette []sim.Color, depth screen.Depth) {
		for i, piece := range palette[1:] {
			for j, ground := range palette {
				if piece.Ground && j > 0 || !ground.Ground && j > 0 {
					continue
				}
				if g := gap(depth, piece, ground); g < fromGround {
					t.Errorf("colour %d (%06x %q) is only %.0f from ground %d (%06x)", i+1, piece.RGB, piece.Glyph, g, j, ground.RGB)
				}
			}
		}
	})
}

func TestRivalsDifferInColour(t *testing.T) {
	everyMode(t, func(t *testing.T, _ *sim.Game, mode sim.Mode, palette []sim.Color, depth screen.Depth) {
		for i, a := range palette {
			for _, b := range palette[:i] {
				if a.Owner == sim.Nobody || b.Owner == sim.Nobody || a.Owner == b.Owner {
					continue
				}
				// Without colour, the parts that carry the seat's number tell everyone apart.
				numbered := a.Glyph == '0'+byte(a.Owner) || b.Glyph == '0'+byte(b.Owner)
				if depth == screen.NoColor && !numbered || depth != screen.NoColor && mode.Teams && mode.Team(a.Owner) == mode.Team(b.Owner) {
					continue
				}
				if g := gap(depth, a, b); g < fromEachOther {
					t.Errorf("seat %d (%06x) is only %.0f from seat %d (%06x)", a.Owner, a.RGB, g, b.Owner, b.RGB)
				}
			}
		}
	})
}

// A likeness is how a piece looks: its outline, and its main colour.
type likeness struct {
	name, outline string
	color         sim.Color
}

// likenesses has one for each seat, of a piece that takes its owner's colour.
func likenesses(piece sim.Piece, palette []sim.Color, seats int) (all []likeness) {
	var outline string
	var inks []uint8
	for i, ink := range piece.Picture.Pixels {
		if ink == 0 {
			continue
		}
		first := slices.IndexFunc(piece.Picture.Pixels, func(ink uint8) bool { return ink != 0 })
		width := piece.Picture.Width
		outline, inks = outline+fmt.Sprint(i%width-first%width, i/width-first/width, ";"), append(inks, ink)
	}
	slices.Sort(inks)
	main := int(inks[len(inks)/2])
	if owner := int(palette[main].Owner); owner != 0 {
		for seat := 1; seat <= seats; seat++ {
			all = append(all, likeness{piece.Name, outline, palette[main-owner+seat]})
		}
		return all
	}
	return []likeness{{piece.Name, outline, palette[main]}}
}

func TestPiecesDifferInShapeOrColour(t *testing.T) {
	everyMode(t, func(t *testing.T, game *sim.Game, mode sim.Mode, palette []sim.Color, depth screen.Depth) {
		var pieces []likeness
		for _, piece := range game.Legend {
			if piece.Mode == "" || piece.Mode == mode.Name {
				pieces = append(pieces, likenesses(piece, palette, cmp.Or(mode.Seats, game.Seats))...)
			}
		}
		if len(pieces) == 0 {
			t.Fatal("there is no legend")
		}
		for i, a := range pieces {
			for _, b := range pieces[:i] {
				// One pixel could be taken for a part of anything that is one pixel thick.
				alike := a.outline == b.outline || game.Name == "snakes"
				if g := gap(depth, a.color, b.color); a.name != b.name && alike && g < fromEachOther {
					t.Errorf("%s (%06x) has the shape of %s (%06x), and is only %.0f from it", a.name, a.color.RGB, b.name, b.color.RGB, g)
				}
			}
		}
	})
}
