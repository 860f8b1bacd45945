package screen

import "image"

// A stamp stands for a cell that has been sent, in half the space: its character, and
// 43 bits made from its accents and colours. These are most of a large window's memory.
type stamp uint64

const (
	runeBits       = 21
	runeMask stamp = 1<<runeBits - 1
	// stale differs from every cell that can be drawn.
	stale = runeMask - 1
)

func (c Cell) stamp() stamp {
	colors, marks := stamp(c.FG)<<32|stamp(c.BG), stamp(c.Marks[0])<<16|stamp(c.Marks[1])
	return (colors*0x9e3779b97f4a7c15+marks*0xc2b2ae3d27d4eb4f)&^runeMask | stamp(c.Rune)&runeMask
}

func (s stamp) isHole() bool { return s&runeMask == 0 }

// shownText is the text that a terminal shows.
type shownText struct {
	Bounds image.Rectangle
	stamps []stamp
}

func (t *shownText) reset(width, height int) {
	area := width * height
	if cap(t.stamps) < area || cap(t.stamps) > 2*area {
		t.stamps = make([]stamp, area)
	}
	t.Bounds, t.stamps = image.Rect(0, 0, width, height), t.stamps[:area]
	for i := range t.stamps {
		t.stamps[i] = stale
	}
}

// span returns row y from column left up to right.
func (t *shownText) span(y, left, right int) []stamp {
	start := y * t.Bounds.Max.X
	return t.stamps[start+left : start+right]
}
