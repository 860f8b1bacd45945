package snakes

import "github.com/hovershell/hovershell/sim"

// Palette indexes, in rising order of what must show in ASCII. Bodies and heads
// have one for each seat.
const (
	floorInk  = 0
	bodyInks  = 1
	crashInk  = bodyInks + sim.MaxSeats
	appleInk  = crashInk + 1
	headInks  = appleInk + 1
	inksInAll = headInks + sim.MaxSeats
)

var palette = newPalette()

func newPalette() []sim.Color {
	colors := make([]sim.Color, inksInAll)
	colors[floorInk] = sim.Color{RGB: 0x0e1218, Glyph: ' '}
	colors[crashInk] = sim.Color{RGB: 0x8a7060, ANSI: 8, Glyph: 'x'}
	colors[appleInk] = sim.Color{RGB: 0xff1f4f, ANSI: 1, Glyph: '*'}
	for seat := sim.Seat(1); seat <= sim.MaxSeats; seat++ {
		body := sim.SeatColor(seat, sim.NoTeam)
		head := body
		// No head is white or an @: a terminal marks the player's own that way.
		body.RGB -= body.RGB >> 2 & 0x3f3f3f
		head.RGB += ^head.RGB >> 2 & 0x3f3f3f // paler, so that none is an apple's red
		head.Glyph = 'O'
		colors[seatInk(bodyInks, seat)], colors[seatInk(headInks, seat)] = body, head
	}
	return colors
}

func seatInk(first uint8, seat sim.Seat) uint8 { return first + uint8(seat) - 1 }

func legend() []sim.Piece {
	piece := func(name, text, mode string, width int, pixels ...uint8) sim.Piece {
		return sim.Piece{Name: name, Text: text, Mode: mode, Picture: sim.Board{Width: width, Height: len(pixels) / width, Pixels: pixels, Palette: palette}}
	}
	const x = crashInk
	return []sim.Piece{
		piece("snake", "its head is paler", "", 4, bodyInks, bodyInks, bodyInks, headInks, 0, 0, 0, 0),
		piece("apple", "a point, and a longer body", "", 3, 0, appleInk, 0, 0, 0, 0),
		piece("crash", "where a snake died", battle.Name, 3, x, 0, x, 0, x, 0, x, 0, x),
	}
}

// captions puts each apple in brackets, since one red pixel could be a head.
func captions(captions []sim.Caption, scene *sim.Scene) []sim.Caption {
	for i, ink := range scene.Board.Pixels {
		if ink == appleInk {
			x, y := middleOf(i)
			captions = append(captions, sim.Caption{X: x, Y: y, Reach: sim.Pixel/2 - 1, Color: sim.Color{RGB: 0x87ff5f, ANSI: 2}})
		}
	}
	return captions
}

// middleOf takes the index of a pixel, and gives its place in the units of a [sim.Entity].
func middleOf(i int) (x, y int32) {
	return int32(i%side*sim.Pixel + sim.Pixel/2), int32(i/side*sim.Pixel + sim.Pixel/2)
}

func (m *match) Paint(scene *sim.Scene) {
	board := &scene.Board
	board.Reset(side, side, palette)
	for i := range m.snakes {
		s := &m.snakes[i]
		if s.seat == sim.Nobody {
			continue
		}
		scene.Scores[s.seat] = m.score(s)
		if m.settings.Mode.Cooperative {
			scene.Sides[sim.NoTeam].Points += s.eaten
		}
		if !s.alive() && m.tick-s.crashedAt < crashTime {
			for _, arm := range [...]point{{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
				board.Set(s.crashSite.x+arm.x, s.crashSite.y+arm.y, crashInk)
			}
		}
	}
	for s := range m.living {
		for _, p := range s.body[1:] {
			board.Set(p.x, p.y, seatInk(bodyInks, s.seat))
		}
	}
	for _, p := range m.apples {
		board.Set(p.x, p.y, appleInk)
	}
	for s := range m.living {
		board.Set(s.head().x, s.head().y, seatInk(headInks, s.seat))
	}
}

func (m *match) score(s *snake) sim.Score {
	if !s.alive() {
		return sim.Score{Points: s.eaten, Rank: s.crashedAt, X: s.crashSite.x, Y: s.crashSite.y, Status: "out"}
	}
	score := sim.Score{Points: s.eaten, Alive: true, X: s.head().x, Y: s.head().y}
	if m.lethal {
		score.Rank = survivorRank
	}
	if s.stopped {
		score.Status = "turn!"
	}
	return score
}

// survivorRank is above the tick of any crash. It does not count up, so that
// scores stay the same from tick to tick.
const survivorRank = 1 << 30
