package tanks

import "github.com/hovershell/hovershell/sim"

// Tiles. Cover is the digit of the hits that it can still take.
const (
	floorTile  = '.'
	wallTile   = '#'
	maxColumns = sim.MaxBoardWidth / tilePixels
	maxRows    = sim.MaxBoardHeight / tilePixels
)

// A grid is the arena's tiles, row by row. Beyond its edge is wall.
type grid struct {
	columns, rows int
	tiles         []byte
}

// A cell is a tile's column and row, or the top left corner of that tile.
type cell struct{ column, row int }

func (c cell) corner() vector { return vector{c.column * tile, c.row * tile} }
func (c cell) centre() vector { return c.corner().plus(vector{tile / 2, tile / 2}) }

func (g *grid) at(c cell) byte {
	if c.column < 0 || c.row < 0 || c.column >= g.columns || c.row >= g.rows {
		return wallTile
	}
	return g.tiles[c.row*g.columns+c.column]
}

func (g *grid) centre() vector { return cell{g.columns, g.rows}.corner().scaled(1, 2) }

func isCover(t byte) bool { return t >= '1' && t <= '3' }

// chip takes one hit off a tile, if it is cover.
func (g *grid) chip(c cell) {
	switch t := g.at(c); {
	case t == '1':
		g.tiles[c.row*g.columns+c.column] = floorTile
	case isCover(t):
		g.tiles[c.row*g.columns+c.column]--
	}
}

// An impact is where a line enters a solid tile.
type impact struct {
	cell
	sideways bool // through the tile's left or right face
}

// trace follows a line from a point on the floor, tile by tile, to the first
// solid one.
func (g *grid) trace(from, to vector) (hit impact, found bool) {
	hit.cell = cell{from.x / tile, from.y / tile}
	stepX, spanX, edgeX, crossingsX := crossings(from.x, to.x)
	stepY, spanY, edgeY, crossingsY := crossings(from.y, to.y)
	for crossingsX+crossingsY > 0 {
		hit.sideways = crossingsY == 0 || crossingsX > 0 && edgeX*spanY <= edgeY*spanX
		if hit.sideways {
			hit.column += stepX
			edgeX += tile
			crossingsX--
		} else {
			hit.row += stepY
			edgeY += tile
			crossingsY--
		}
		if g.at(hit.cell) != floorTile {
			return hit, true
		}
	}
	return hit, false
}

// crossings describes travel along one axis: its sign, its length, the distance
// to the first tile edge, and the number of edges crossed.
func crossings(from, to int) (step, span, edge, count int) {
	offset := from % tile
	if to >= from {
		return 1, to - from, tile - offset, (offset + to - from) / tile
	}
	return -1, from - to, offset, (tile - 1 - offset + from - to) / tile
}

func (g *grid) inSight(from, to vector) bool {
	_, blocked := g.trace(from, to)
	return !blocked
}
