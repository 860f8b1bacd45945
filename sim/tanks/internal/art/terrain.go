package art

import (
	"image"
	"strings"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/internal/sketch"
)

const tileSide = 2

var wallTop = sketch.RGB(0x16304f)

// describeMap has a line for each row of tiles. Cover counts as floor, since it crumbles.
func describeMap(scene *sim.Scene) string {
	t := &scene.Terrain
	if t.Columns < 1 {
		return ""
	}
	text := make([]byte, 0, 1024)
	for rest := t.Tiles; len(rest) >= t.Columns; rest = rest[t.Columns:] {
		text = append(text, rest[:t.Columns]...)
		for i := len(text) - t.Columns; i < len(text); i++ {
			if text[i] != '#' {
				text[i] = '.'
			}
		}
		text = append(text, '\n')
	}
	return string(text)
}

// A block says which of a tile and its neighbours are walls, by row and column.
type block [3][3]bool

func drawMap(picture *image.RGBA, description string) {
	rows := strings.Fields(description)
	if len(rows) == 0 {
		return
	}
	sketch.Tiles(picture, len(rows[0]), len(rows), tileSide, func(column, row int) (walls block) {
		for i := range 9 {
			x, y := column+i%3-1, row+i/3-1
			walls[i/3][i%3] = x < 0 || y < 0 || y >= len(rows) || x >= len(rows[y]) || rows[y][x] == '#'
		}
		return walls
	}, drawTile)
}

func drawTile(p pen, walls block) {
	var others []sketch.Shape
	for i := range 9 {
		if walls[i/3][i%3] != walls[1][1] {
			others = append(others, sketch.Box(point{X: float64(i%3-1) * tileSide, Y: float64(i/3-1) * tileSide}, tileSide, tileSide))
		}
	}
	beyond := sketch.Union(others...)
	if !walls[1][1] {
		p.Floor(tileSide, sketch.Cyan.Faded(0.1))
		p.Glow(beyond, 1.6, sketch.Cyan.Faded(0.24))
		p.Fill(beyond.Grown(p.Hair()), sketch.Cyan.Faded(0.55))
		return
	}
	p.Fill(sketch.Box(middle, 2*tileSide, 2*tileSide), wallTop)
	p.Glow(beyond, 0.7, sketch.Cyan.Faded(0.3))
	p.Stroke(beyond.Grown(0.55), 0, sketch.Cyan.Faded(0.2))
	p.Fill(beyond.Grown(max(0.1, p.Hair())), sketch.Cyan.Mixed(sketch.White, 0.3))
}

// wall is for the legend, since the map has the others.
func wall() sim.Sheet {
	return sketch.Still(3.2, func(p pen) {
		p.Fill(sketch.Box(middle, tileSide, tileSide), wallTop)
		p.Neon(sketch.Box(middle, tileSide, tileSide), 0.14, 0.6, sketch.Cyan)
	})
}

// cover is a crate that is whole, then cracked, then in pieces.
func cover() sim.Sheet {
	crates := [][]sketch.Shape{
		{sketch.Box(middle, 1.7, 1.7)},
		{
			sketch.Polygon(-0.85, -0.85, 0.2, -0.85, -0.3, 0.85, -0.85, 0.85),
			sketch.Polygon(0.42, -0.55, 0.85, -0.2, 0.85, 0.85, 0, 0.85),
		},
		{
			sketch.Polygon(-0.8, -0.6, -0.15, -0.8, -0.1, -0.15, -0.65, 0),
			sketch.Polygon(0.3, -0.35, 0.8, -0.15, 0.7, 0.55, 0.25, 0.3),
			sketch.Polygon(-0.55, 0.35, 0, 0.3, 0.1, 0.8, -0.7, 0.8),
		},
	}
	return sketch.Sheet(3.2, len(crates), func(p pen, damage int) {
		edge := sketch.Amber.Mixed(sketch.Flame, float64(damage)/2)
		p.Glow(sketch.Box(middle, 1, 1), 1.1, edge.Faded(0.4))
		for _, part := range crates[damage] {
			p.Fill(part, sketch.RGB(0x5c3a16))
			p.Fill(part.Grown(-0.28), sketch.RGB(0x2e2014))
			p.Stroke(part, 0.09, edge)
		}
		if damage == 0 {
			p.Fill(sketch.Box(middle, 0.5, 0.5), edge)
		}
	})
}
