package graphics

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"slices"
	"sync"

	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// The text's backgrounds are made of square tiles of one colour. Terminals differ in how they
// stretch an image to another shape, so tiles are only ever cut.
const (
	tileSize    = 256
	firstTileID = firstSheetID + maxSheets
)

var blackTile = sync.OnceValue(func() []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewPaletted(image.Rect(0, 0, tileSize, tileSize), color.Palette{color.Black})) // it fails only for an empty image
	return file.Bytes()
})

// tileFile changes the black tile's palette, which is far quicker than encoding another.
func tileFile(c color.RGBA) []byte {
	const paletteStart = 37 // past the signature, the header and the palette's length
	file := slices.Clone(blackTile())
	palette := file[paletteStart:]
	copy(palette[4:], []byte{c.R, c.G, c.B})
	binary.BigEndian.PutUint32(palette[7:], crc32.ChecksumIEEE(palette[:7]))
	return file
}

// A tile is the part of one that is on the screen, in pixels.
type tile struct {
	color color.RGBA
	on    image.Rectangle
}

type placedTile struct {
	tile
	id, number int
}

// tiles are those that a terminal shows. It keeps the image of each colour that it has shown.
type tiles struct {
	placed []placedTile
	ids    map[color.RGBA]int
	// last is the last number that a placement or an image was given.
	last int
}

// appendChanges adds the commands that replace them with those of some fills.
func (t *tiles) appendChanges(out []byte, fills []screen.Fill, cell image.Point) []byte {
	var wanted []tile
	missing := map[tile]bool{}
	for _, fill := range fills {
		area := inPixels(fill.Cells, cell)
		for y := area.Min.Y; y < area.Max.Y; y += tileSize {
			for x := area.Min.X; x < area.Max.X; x += tileSize {
				part := tile{fill.Color, image.Rect(x, y, x+tileSize, y+tileSize).Intersect(area)}
				wanted, missing[part] = append(wanted, part), true
			}
		}
	}
	t.placed = slices.DeleteFunc(t.placed, func(old placedTile) bool {
		if missing[old.tile] {
			delete(missing, old.tile)
			return false
		}
		out = appendRemove(out, old.id, old.number)
		return true
	})
	for _, part := range wanted {
		if missing[part] {
			out = t.appendPlace(out, part, cell)
		}
	}
	return out
}

func (t *tiles) appendPlace(out []byte, part tile, cell image.Point) []byte {
	t.last++
	if t.ids == nil {
		t.ids = map[color.RGBA]int{}
	}
	if t.ids[part.color] == 0 {
		t.ids[part.color] = firstTileID + t.last
		out, _ = appendChunk(out, t.ids[part.color], tileFile(part.color), 0)
	}
	t.placed = append(t.placed, placedTile{part, t.ids[part.color], t.last})
	at := image.Pt(part.on.Min.X/cell.X, part.on.Min.Y/cell.Y)
	out = screen.AppendMove(out, screen.Nowhere(), at)
	out = beginPlace(out, t.ids[part.color], t.last, tileZ, image.Rectangle{Max: part.on.Size()}, image.Pt(tileSize, tileSize))
	return endPlace(out, part.on.Min.Sub(times(at, cell)))
}
