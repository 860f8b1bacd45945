package screen

import "image"

// A digest stands for a cell that has been sent, in half the space: its character, and
// 43 bits made from its accents and colours. These are most of a large window's memory.
type digest uint64

const (
	runeBits        = 21
	runeMask digest = 1<<runeBits - 1
	// stale differs from every cell that can be drawn.
	stale = runeMask - 1
)

func (c Cell) digest() digest {
	colors, marks := digest(c.FG)<<32|digest(c.BG), digest(c.Marks[0])<<16|digest(c.Marks[1])
	return (colors*0x9e3779b97f4a7c15+marks*0xc2b2ae3d27d4eb4f)&^runeMask | digest(c.Rune)&runeMask
}

func (s digest) isHole() bool { return s&runeMask == 0 }

// shownText is the text that a terminal shows.
type shownText struct {
	Bounds  image.Rectangle
	digests []digest
}

func (t *shownText) reset(width, height int) {
	area := width * height
	if cap(t.digests) < area || cap(t.digests) > 2*area {
		t.digests = make([]digest, area)
	}
	t.Bounds, t.digests = image.Rect(0, 0, width, height), t.digests[:area]
	for i := range t.digests {
		t.digests[i] = stale
	}
}

// span returns row y from column left up to right.
func (t *shownText) span(y, left, right int) []digest {
	start := y * t.Bounds.Max.X
	return t.digests[start+left : start+right]
}
