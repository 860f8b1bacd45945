package tanks

import "github.com/hovershell/hovershell/sim"

// Palette indexes, in rising order of what must show in ASCII. Those named in
// the plural have one for each seat or team, and the first is the drones'.
const (
	floorInk uint8 = iota
	weakCoverInk
	wornCoverInk
	coverInk
	wallInk
	wallTopInk
	baseInks
	emberInk   = baseInks + teamCount
	fireInk    = emberInk + 1
	shieldInk  = fireInk + 1
	repairInk  = shieldInk + 1
	rapidInk   = repairInk + 1
	weaponInk  = rapidInk + 1
	beamInks   = weaponInk + 1
	mineInks   = beamInks + ownerCount
	barrelInks = mineInks + ownerCount
	hullInks   = barrelInks + ownerCount
	steelInk   = hullInks + ownerCount
	flagInks   = steelInk + 1
	flashInk   = flagInks + teamCount
	// A journal's checksums cover pixels, so later inks go last.
	nextInk   = flashInk + 1
	ramInk    = nextInk + 1
	shootInk  = ramInk + 1
	bounceInk = shootInk + 1

	teamCount, ownerCount = 3, sim.MaxSeats + 1
)

var soloPalette, teamPalette = newPalette(sim.Mode{}), newPalette(sim.Mode{Teams: true})

func paletteOf(mode sim.Mode) []sim.Color {
	if mode.Teams {
		return teamPalette
	}
	return soloPalette
}

func newPalette(mode sim.Mode) []sim.Color {
	palette := []sim.Color{
		floorInk:     {RGB: 0x0e1218, ANSI: 0, Glyph: ' ', Ground: true},
		weakCoverInk: {RGB: 0x7a5610, ANSI: 3, Glyph: '.', Ground: true},
		wornCoverInk: {RGB: 0x7a5814, ANSI: 3, Glyph: ':', Ground: true},
		coverInk:     {RGB: 0x876428, ANSI: 3, Glyph: '%', Ground: true},
		wallInk:      {RGB: 0x1c4f7c, ANSI: 8, Glyph: '#', Ground: true},
		wallTopInk:   {RGB: 0x24628c, ANSI: 8, Glyph: '#', Ground: true},
		emberInk:     {RGB: 0xd71f10, ANSI: 1, Glyph: 'x'},
		fireInk:      {RGB: 0xffaf30, ANSI: 11, Glyph: 'X'},
		shieldInk:    {RGB: 0x00afaf, ANSI: 6, Glyph: '~'},
		repairInk:    {RGB: 0x5fff5f, ANSI: 2, Glyph: '+'},
		rapidInk:     {RGB: 0xc087ff, ANSI: 5, Glyph: '>'},
		weaponInk:    {RGB: 0xffffff, ANSI: 15, Glyph: '$'},
		steelInk:     {RGB: 0xffffff, ANSI: 15, Glyph: 'o'},
		flashInk:     {RGB: 0xffffff, ANSI: 15, Glyph: '!'},
		nextInk:      {RGB: 0xa4aebe, ANSI: 7, Glyph: '\''},
		ramInk:       {RGB: 0x5fff5f, ANSI: 10, Glyph: 'O'},
		shootInk:     {RGB: 0xffaf30, ANSI: 11, Glyph: 'T'},
		bounceInk:    {RGB: 0xff6bdf, ANSI: 13, Glyph: 'Z'},
	}
	lettered := func(color sim.Color, glyph byte) sim.Color {
		color.Glyph = glyph
		return color
	}
	for seat := range sim.Seat(ownerCount) {
		color := sim.SeatColor(seat, mode.Team(seat))
		if seat == sim.Nobody {
			color = sim.Color{RGB: 0xff30d7, ANSI: 13, Glyph: 'D'}
		}
		palette[seatInk(hullInks, seat)] = color
		palette[seatInk(barrelInks, seat)] = lettered(color, 'o')
		palette[seatInk(mineInks, seat)] = lettered(color, '^')
		palette[seatInk(beamInks, seat)] = lettered(color, '=')
	}
	for team := range sim.Team(teamCount) {
		color := sim.SeatColor(sim.Nobody, team)
		palette[teamInk(baseInks, team)] = lettered(color, "nbr"[team])
		palette[teamInk(flagInks, team)] = lettered(color, "NBR"[team])
	}
	return palette
}

func seatInk(first uint8, seat sim.Seat) uint8 { return first + uint8(seat) }
func teamInk(first uint8, team sim.Team) uint8 { return first + uint8(team) }
