package tanks

import "github.com/hovershell/hovershell/sim"

// A terminal is sent only the cells that change, so nothing here moves or
// blinks unless the game does.

// A sprite is a square of odd side, in which '#' is painted.
type sprite []string

var (
	hullSprite   = sprite{"###", "###", "###"}
	shieldSprite = sprite{".###.", "#...#", "#...#", "#...#", ".###."}
	repairSprite = sprite{".#.", "###", ".#."}
	rapidSprite  = sprite{"#..", ".##", "#.."}
	ballSprite   = sprite{"..#..", ".###.", "#####", ".###.", "..#.."}
	debrisSprite = sprite{"#...#", ".....", "..#..", ".....", "#...#"}
)

func (s sprite) paint(board *sim.Board, at vector, ink uint8) {
	left, top := at.x/pixel-len(s)/2, at.y/pixel-len(s)/2
	for y, row := range s {
		for x := range len(row) {
			if row[x] == '#' {
				board.Set(left+x, top+y, ink)
			}
		}
	}
}

func (m *match) paintBoard(scene *sim.Scene) {
	board := &scene.Board
	palette := soloPalette
	if m.mode.Teams {
		palette = teamPalette
	}
	board.Reset(m.columns*tilePixels, m.rows*tilePixels, palette)
	copy(board.Pixels, m.ground)
	for _, p := range m.pickups {
		switch {
		case !m.present(&p):
		case p.kind == repairKind:
			repairSprite.paint(board, p.at, repairInk)
		default:
			rapidSprite.paint(board, p.at, rapidInk)
		}
	}
	for i := range m.tanks {
		m.paintAround(board, &m.tanks[i])
	}
	for t := range m.living {
		m.paintTank(board, t)
	}
	for _, s := range m.shells {
		board.Set(s.at.x/pixel, s.at.y/pixel, shellInk)
	}
}

// paintAround paints a shield or an explosion, which other tanks may cover.
func (m *match) paintAround(board *sim.Board, t *tank) {
	switch age := m.tick - t.diedAt; {
	case !t.seated():
	case t.alive():
		if m.shielded(t) {
			shieldSprite.paint(board, t.at, shieldInk)
		}
	case age < blastTime/2:
		ballSprite.paint(board, t.at, fireInk)
	case age < blastTime:
		debrisSprite.paint(board, t.at, emberInk)
	}
}

// compass is the eight neighbours of a pixel, clockwise from the right.
var compass = [8]vector{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// paintTank darkens a hull that is one hit from death.
func (m *match) paintTank(board *sim.Board, t *tank) {
	hull := seatInk(hullInks, t.seat)
	if m.tick < t.flashUntil {
		hull = flashInk
	} else if t.health == 1 {
		hull = seatInk(hurtInks, t.seat)
	}
	hullSprite.paint(board, t.at, hull)
	x, y, barrel := t.at.x/pixel, t.at.y/pixel, compass[(t.aim+fullTurn/16)/(fullTurn/8)%8]
	board.Set(x+barrel.x, y+barrel.y, seatInk(hullInks, t.seat))
	board.Set(x+2*barrel.x, y+2*barrel.y, seatInk(barrelInks, t.seat))
}

func (m *match) paintGround() {
	m.ground = make([]uint8, len(m.tiles)*tilePixels*tilePixels)
	for i := range m.tiles {
		m.paintTile(cell{i % m.columns, i / m.columns})
	}
}

// paintTile crumbles cover as well as dimming it, so that damage shows in 16 colours.
func (m *match) paintTile(c cell) {
	var inks [tilePixels * tilePixels]uint8
	switch m.at(c) {
	case wallTile:
		inks = [...]uint8{wallInk, wallInk, wallInk, wallInk}
	case '3':
		inks = [...]uint8{coverInk, coverInk, coverInk, coverInk}
	case '2':
		inks = [...]uint8{wornCoverInk, floorInk, wornCoverInk, wornCoverInk}
	case '1':
		inks = [...]uint8{weakCoverInk, floorInk, floorInk, weakCoverInk}
	}
	for i, ink := range inks {
		x, y := c.column*tilePixels+i%tilePixels, c.row*tilePixels+i/tilePixels
		m.ground[y*m.columns*tilePixels+x] = ink
	}
}
