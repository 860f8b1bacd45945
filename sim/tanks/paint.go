package tanks

import "github.com/hovershell/hovershell/sim"

// A board is painted from its scene alone, so it can be painted again in more
// detail. A terminal is sent only the cells that change, so nothing moves or
// blinks unless the game does.

func (m *match) paintBoard(scene *sim.Scene) {
	scene.Board.Reset(m.columns*tilePixels, m.rows*tilePixels, paletteOf(m.mode))
	copy(scene.Board.Pixels, m.ground)
	brush{&scene.Board, tilePixels}.scene(scene)
}

// paintDetail is the game's Detail. A tile is two pixels, so it has as many dots
// as a pixel has halves.
func paintDetail(board *sim.Board, scene *sim.Scene, halves int) {
	terrain, b := &scene.Terrain, brush{board, halves}
	board.Reset(terrain.Columns*halves, terrain.Rows*halves, scene.Board.Palette)
	// Each look of tile is worked out once, and copied from there.
	var firsts [2][256]int32
	for row := range terrain.Rows {
		for column := range terrain.Columns {
			i, top := row*terrain.Columns+column, 0
			kind := terrain.Tiles[i]
			if kind == floorTile {
				continue
			}
			if row == 0 || terrain.Tiles[i-terrain.Columns] != kind {
				top = 1
			}
			at, first := (row*board.Width+column)*halves, &firsts[top][kind]
			if *first == 0 {
				*first = int32(at + 1)
				b.tile(cell{column, row}, kind, top == 1)
				continue
			}
			for y := 0; y < halves*board.Width; y += board.Width {
				copy(board.Pixels[at+y:][:halves], board.Pixels[int(*first)-1+y:])
			}
		}
	}
	b.scene(scene)
}

// scene paints from the floor up, so that what is dangerous is never hidden.
func (b brush) scene(scene *sim.Scene) {
	for i := range scene.Entities {
		b.lying(&scene.Entities[i])
	}
	for i := range scene.Events {
		b.event(&scene.Events[i])
	}
	for i := range scene.Entities {
		if e := &scene.Entities[i]; e.Kind == tankKind || e.Kind == droneKind {
			b.vehicle(e)
		}
	}
	for i := range scene.Entities {
		b.flying(&scene.Entities[i])
	}
}

func placeOf(e *sim.Entity) vector { return vector{int(e.X), int(e.Y)} }

func (m *match) paintGround() {
	m.ground = make([]uint8, len(m.tiles)*tilePixels*tilePixels)
	for i := range m.tiles {
		m.paintTile(cell{i % m.columns, i / m.columns})
	}
}

func (m *match) paintTile(c cell) {
	ground := sim.Board{Width: m.columns * tilePixels, Height: m.rows * tilePixels, Pixels: m.ground}
	brush{&ground, tilePixels}.tile(c, m.at(c), false)
}

// tile crumbles cover as well as dimming it, so that damage shows in 16 colours.
func (b brush) tile(c cell, kind byte, top bool) {
	n := b.perTile
	for y := range n {
		row := b.Pixels[(c.row*n+y)*b.Width+c.column*n:][:n]
		for x := range row {
			switch {
			case kind == wallTile && top && y == 0:
				row[x] = wallTopInk
			case kind == wallTile:
				row[x] = wallInk
			case kind == '3' && n > 3 && (x == n-1 || y == n-1):
				row[x] = floorInk
			case kind == '3':
				row[x] = coverInk
			case kind == '2' && x-y < (n+1)/2:
				row[x] = wornCoverInk
			case kind == '1' && (x+y)%2 == 0:
				row[x] = weakCoverInk
			default:
				row[x] = floorInk
			}
		}
	}
}
