package hud

import (
	"cmp"
	"image"
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

type landmarksKey struct{}

func landmarksIn(frame *room.Frame) []sim.Landmark {
	return room.Shared(frame, landmarksKey{}, func() (listed []sim.Landmark) {
		game := frame.Room.Game
		if game.Landmarks != nil && survives(game, "Landmarks", func() { listed = game.Landmarks(&frame.Scene) }) {
			return listed
		}
		return rarePixels(&frame.Board)
	})
}

// rarePixels stand in for the landmarks of a game that lists none. Walls have many pixels of
// a colour, and food or a ball few.
func rarePixels(board *sim.Board) (found []sim.Landmark) {
	const most = 12
	var counts [256]int
	for _, index := range board.Pixels {
		counts[index]++
	}
	for i, index := range board.Pixels {
		if color := &board.Palette[index]; index != 0 && counts[index] <= most && !color.Ground && color.Owner == sim.Nobody {
			found = append(found, sim.Landmark{X: i % board.Width, Y: i / board.Width, Color: *color})
		}
	}
	return found
}

// A sight is a landmark or another player.
type sight struct {
	sim.Landmark
	// cell is where it is on the screen, or would be.
	cell image.Point
	// pointer is the two cells that lead to it. It is empty if it is in view, or has none.
	pointer image.Rectangle
}

// findSights lists the landmarks from the nearest on, and then the followed player's opponents.
func (v *View) findSights() []sight {
	l, frame, from := &v.layout, v.frame, v.camera.pixel
	v.sights = v.sights[:0]
	add := func(mark sim.Landmark) {
		v.sights = append(v.sights, sight{Landmark: mark, cell: l.zoom.cellOf(middleOf(image.Pt(mark.X, mark.Y))).Add(l.board.Min)})
	}
	for _, mark := range landmarksIn(frame) {
		add(mark)
	}
	slices.SortStableFunc(v.sights, func(a, b sight) int {
		return cmp.Compare(squaredLength(from.Sub(image.Pt(a.X, a.Y))), squaredLength(from.Sub(image.Pt(b.X, b.Y))))
	})
	side := frame.Players[v.camera.seat].Team
	for seat := sim.Seat(1); seat <= sim.MaxSeats; seat++ {
		score, team := &frame.Scores[seat], frame.Players[seat].Team
		if score.Alive && seat != v.camera.seat && (team == sim.NoTeam || team != side) {
			color := sim.SeatColor(seat, team)
			color.Glyph = '0' + byte(seat)
			add(sim.Landmark{X: score.X, Y: score.Y, Color: color, Target: !frame.Room.Mode.Cooperative})
		}
	}
	return v.sights
}

func squaredLength(p image.Point) int { return p.X*p.X + p.Y*p.Y }

// addPointers puts an arrow and a sign on the window's edge for what lies outside it. Of
// landmarks that look alike, only the nearest count.
func (v *View) addPointers(depth screen.Depth) {
	const mostAlike = 3
	if !v.layout.cropped() {
		return
	}
	sights := v.findSights()
	for i := range sights {
		s, nearer := &sights[i], 0
		for j := 0; j < i && nearer < mostAlike; j++ {
			if sights[j].Color == s.Color {
				nearer++
			}
		}
		if nearer == mostAlike || s.cell.In(v.layout.shown) {
			continue
		}
		place, way, found := v.placePointer(s.cell)
		if !found {
			continue
		}
		runes := [...]rune{[]rune("↖▲↗◄ ►↙▼↘")[4+3*way.Y+way.X], rune(max(s.Color.Glyph, ' '))}
		if way.X > 0 {
			runes[0], runes[1] = runes[1], runes[0]
		}
		style := screen.Style{FG: depth.Ink(s.Color.RGB, s.Color.ANSI), BG: canvas.Night.Ink(depth)}
		for x, r := range runes {
			v.sprites = append(v.sprites, screen.Sprite{At: place.Min.Add(image.Pt(x, 0)), Cell: screen.Cell{Rune: r, Style: style}})
		}
		s.pointer = place
	}
}

// placePointer takes the free cells of the edge that are nearest to a cell outside. So a pointer
// is level with what it points to, and a shot along its row or column is on course.
func (v *View) placePointer(to image.Point) (place image.Rectangle, way image.Point, found bool) {
	shown := v.layout.shown
	near := image.Pt(max(shown.Min.X, min(to.X, shown.Max.X-1)), max(shown.Min.Y, min(to.Y, shown.Max.Y-1)))
	way = image.Pt(cmp.Compare(to.X, near.X), cmp.Compare(to.Y, near.Y))
	near.X = min(near.X-(near.X-shown.Min.X)%2, shown.Max.X-2)
	along := image.Pt(0, 1)
	if way.Y != 0 {
		along = image.Pt(2, 0)
	}
	for _, steps := range [...]int{0, 1, -1, 2, -2, 3, -3} {
		place = image.Rect(0, 0, 2, 1).Add(near).Add(along.Mul(steps))
		if place.In(shown) && !slices.ContainsFunc(v.sprites, func(s screen.Sprite) bool { return s.At.In(place) }) {
			return place, way, true
		}
	}
	return place, way, false
}
