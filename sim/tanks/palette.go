package tanks

import "github.com/hovershell/hovershell/sim"

// Palette indexes, in rising order of what must show in ASCII. Those named
// in the plural have one for each seat.
const (
	floorInk uint8 = iota
	weakCoverInk
	wornCoverInk
	coverInk
	wallInk
	emberInk
	fireInk
	shieldInk
	repairInk
	rapidInk
	barrelInks
	hurtInks = barrelInks + sim.MaxSeats
	hullInks = hurtInks + sim.MaxSeats
	flashInk = hullInks + sim.MaxSeats
	shellInk = flashInk + 1
)

var soloPalette, teamPalette = newPalette(sim.Mode{}), newPalette(sim.Mode{Teams: true})

func newPalette(mode sim.Mode) []sim.Color {
	palette := []sim.Color{
		floorInk:     {RGB: 0x0e1218, ANSI: 0, Glyph: ' '},
		weakCoverInk: {RGB: 0x5f4630, ANSI: 3, Glyph: '.'},
		wornCoverInk: {RGB: 0x875f20, ANSI: 3, Glyph: ':'},
		coverInk:     {RGB: 0xa07c50, ANSI: 3, Glyph: '%'},
		wallInk:      {RGB: 0x4a5a78, ANSI: 8, Glyph: '#'},
		emberInk:     {RGB: 0xaf2f10, ANSI: 1, Glyph: 'x'},
		fireInk:      {RGB: 0xffaf30, ANSI: 11, Glyph: 'X'},
		shieldInk:    {RGB: 0x20708c, ANSI: 6, Glyph: '~'},
		repairInk:    {RGB: 0x5fff5f, ANSI: 2, Glyph: '+'},
		rapidInk:     {RGB: 0xd75fff, ANSI: 5, Glyph: '>'},
		flashInk:     {RGB: 0xffffff, ANSI: 15, Glyph: '!'},
		shellInk:     {RGB: 0xffffd7, ANSI: 15, Glyph: '*'},
	}
	for seat := sim.Seat(1); seat <= sim.MaxSeats; seat++ {
		color := sim.SeatColor(seat, mode.Team(seat))
		palette[seatInk(hullInks, seat)] = color
		barrel, hurt := color, color
		barrel.Glyph = 'o'
		hurt.RGB = color.RGB - color.RGB>>2&0x3f3f3f // three quarters as bright
		palette[seatInk(barrelInks, seat)], palette[seatInk(hurtInks, seat)] = barrel, hurt
	}
	return palette
}

func seatInk(first uint8, seat sim.Seat) uint8 { return first + uint8(seat) - 1 }
