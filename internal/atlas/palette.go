package atlas

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"slices"
)

// Errors are squared distances between colours, for each pixel that is not transparent.
const (
	// colorError is what leaving one colour out of the palette may add, at the first try.
	colorError = 0.5
	// wholeError is what all of them may add up to.
	wholeError = 40
)

// reduce gives a picture a palette. A rare colour, such as that of an edge, gives way to a
// similar one, which the eye misses and which makes the PNG much smaller.
func reduce(picture *image.RGBA) *image.Paletted {
	counts := map[uint32]int{}
	eachRun(picture, func(rgba uint32, from, to int) { counts[rgba] += to - from })
	colors := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	visible := float64(len(picture.Pix)/4 - counts[0])
	kept, _ := choose(colors, counts, colorError*visible)
	// A smooth picture has only rare colours, and needs more of them.
	for allowed := colorError * visible / 4; float64(errorOf(kept, counts)) > wholeError*visible; allowed /= 4 {
		finer, fits := choose(colors, counts, allowed)
		if !fits {
			break
		}
		kept = finer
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

// choose keeps each colour that would otherwise add more than an error, and reports whether all those fit.
func choose(colors []uint32, counts map[uint32]int, allowed float64) (kept []uint32, fits bool) {
	if counts[0] > 0 {
		kept = append(kept, 0)
	}
	for _, rgba := range colors {
		if _, gap := nearest(kept, rgba); len(kept) == 0 || float64(gap)*float64(counts[rgba]) > allowed {
			if len(kept) == 256 {
				return kept, false
			}
			kept = append(kept, rgba)
		}
	}
	return kept, true
}

func errorOf(palette []uint32, counts map[uint32]int) (sum int) {
	for rgba, count := range counts {
		_, gap := nearest(palette, rgba)
		sum += gap * count
	}
	return sum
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
