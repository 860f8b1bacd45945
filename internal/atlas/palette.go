package atlas

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"slices"
)

// tolerance is the squared error, for each pixel that is not transparent, which leaving
// one colour out of the palette may add to a picture.
const tolerance = 0.5

// reduce gives a picture a palette. A rare colour, such as that of an edge, gives way to a
// similar one, which the eye misses and which makes the PNG much smaller.
func reduce(picture *image.RGBA) *image.Paletted {
	counts := map[uint32]int{}
	eachRun(picture, func(rgba uint32, from, to int) { counts[rgba] += to - from })
	colors := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	var kept []uint32
	if counts[0] > 0 {
		kept = append(kept, 0)
	}
	allowed := tolerance * float64(len(picture.Pix)/4-counts[0])
	for _, rgba := range colors {
		if _, gap := nearest(kept, rgba); len(kept) < 256 && float64(gap)*float64(counts[rgba]) > allowed {
			kept = append(kept, rgba)
		}
	}

	reduced, indexes := image.NewPaletted(picture.Rect, nil), make(map[uint32]uint8, len(colors))
	for _, rgba := range kept {
		reduced.Palette = append(reduced.Palette, color.RGBA{uint8(rgba >> 24), uint8(rgba >> 16), uint8(rgba >> 8), uint8(rgba)})
	}
	for _, rgba := range colors {
		indexes[rgba], _ = nearest(kept, rgba)
	}
	eachRun(picture, func(rgba uint32, from, to int) {
		for i, index := from, indexes[rgba]; i < to; i++ {
			reduced.Pix[i] = index
		}
	})
	return reduced
}

// eachRun visits each stretch of pixels that have one colour.
func eachRun(picture *image.RGBA, visit func(rgba uint32, from, to int)) {
	at := func(i int) uint32 { return binary.BigEndian.Uint32(picture.Pix[4*i:]) }
	for from, to, count := 0, 0, len(picture.Pix)/4; from < count; from = to {
		for to < count && at(to) == at(from) {
			to++
		}
		visit(at(from), from, to)
	}
}

// nearest returns the most similar colour of a palette, and the square of its distance.
func nearest(palette []uint32, rgba uint32) (index uint8, gap int) {
	gap = 1 << 30
	for i, other := range palette {
		sum := 0
		for shift := 0; shift < 32; shift += 8 {
			d := int(uint8(rgba>>shift)) - int(uint8(other>>shift))
			sum += d * d
		}
		if sum < gap {
			index, gap = uint8(i), sum
		}
	}
	return index, gap
}
