package snakes

import "github.com/hovershell/hovershell/sim"

// compass is clockwise from the right, as the frames of a head are.
var compass = [...]point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// patience is how many cells the search for one snake's course may try.
const patience = 2000

func place(sprites []sim.Sprite, scene *sim.Scene, _ sim.Mode) []sim.Sprite {
	t := tracer{board: &scene.Board}
	if t.board.Width != side || t.board.Height != side {
		return sprites
	}
	var counts [256]int
	for _, ink := range t.board.Pixels {
		if ink != floorInk {
			counts[ink]++
		}
	}
	for i, ink := range t.board.Pixels {
		if ink >= headInks && ink < inksInAll {
			t.ink = ink - headInks + bodyInks
			t.trace(point{i % side, i / side}, counts[t.ink])
			counts[t.ink] = 0
		}
	}
	for i, ink := range t.board.Pixels {
		if ink != floorInk && ink < inksInAll {
			if ink < crashInk && t.frames[i] == 0 {
				t.joinNeighbours(point{i % side, i / side})
			}
			x, y := middleOf(i)
			sprites = append(sprites, sim.Sprite{Sheet: int(ink), Frame: int(t.frames[i]), X: x, Y: y})
		}
	}
	return sprites
}

// A tracer works out the order of a snake's cells, which a board does not have. It looks for a way
// from the head through all of them. Where a coil allows several, it prefers to go straight.
type tracer struct {
	board  *sim.Board
	frames [side * side]uint8
	taken  [side * side]bool

	ink           uint8
	ways, longest []int // of the compass
	length, tries int
}

// trace joins each cell only to the one before it, so that a step changes no sprite but those at the ends.
func (t *tracer) trace(head point, length int) {
	t.ways, t.longest, t.length, t.tries = t.ways[:0], t.longest[:0], length, patience
	t.search(head, 0)
	at := head
	for i, way := range t.longest {
		back := (way + 2) % len(compass)
		if i == 0 {
			t.frames[at.y*side+at.x] = uint8(back)
		}
		at = at.plus(compass[way])
		t.frames[at.y*side+at.x] = 1 << back
	}
}

// joinNeighbours is for a cell that is cut off from its head, since snakes cross in a race.
func (t *tracer) joinNeighbours(at point) {
	for way, step := range compass[:2] {
		if next := at.plus(step); t.board.At(next.x, next.y) == t.board.At(at.x, at.y) {
			t.frames[at.y*side+at.x] |= 1 << way
		}
	}
}

func (t *tracer) search(at point, straight int) {
	if len(t.ways) > len(t.longest) {
		t.longest = append(t.longest[:0], t.ways...)
	}
	for turn := 0; turn < len(compass) && len(t.longest) < t.length && t.tries > 0; turn++ {
		way := (straight + turn) % len(compass)
		next := at.plus(compass[way])
		if t.board.At(next.x, next.y) != t.ink || t.taken[next.y*side+next.x] {
			continue
		}
		t.tries--
		t.ways, t.taken[next.y*side+next.x] = append(t.ways, way), true
		t.search(next, way)
		t.ways, t.taken[next.y*side+next.x] = t.ways[:len(t.ways)-1], false
	}
}
