package snakes

import (
	"image"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/internal/sketch"
)

// newArt has a sheet for each colour of the palette, with the same index. A scene has
// only its board, so the sprites follow from that.
func newArt() *sim.Art {
	sheets := make([]sim.Sheet, inksInAll)
	sheets[floorInk], sheets[crashInk], sheets[appleInk] = sketch.Still(1, func(sketch.Pen) {}), sketch.Still(2, drawEmber), sketch.Still(3, drawApple)
	for seat := sim.Seat(1); seat <= sim.MaxSeats; seat++ {
		skin := sketch.RGB(sim.SeatColor(seat, sim.NoTeam).RGB)
		sheets[seatInk(bodyInks, seat)] = sketch.Sheet(2.2, 1<<len(compass), func(pen sketch.Pen, joins int) { drawBody(pen, joins, skin) })
		sheets[seatInk(headInks, seat)] = sketch.Turning(3, len(compass), func(pen sketch.Pen) { drawHead(pen, skin) })
	}
	const cell = sim.Pixel
	return &sim.Art{
		Sheets: sheets, Place: place, Background: drawFloor, Own: sketch.Own(1.25), Ghost: sketch.Ghost(0.75),
		Legend: sketch.Legend(sheets, []sketch.Portrait{
			{Side: 3.8, Sprites: []sim.Sprite{{Sheet: bodyInks, Frame: 1, X: -5 * cell / 4}, {Sheet: bodyInks, Frame: 1, X: -cell / 4}, {Sheet: headInks, X: 3 * cell / 4}}},
			{Side: 3, Sprites: []sim.Sprite{{Sheet: appleInk}}},
			{Side: 4, Sprites: []sim.Sprite{
				{Sheet: crashInk}, {Sheet: crashInk, X: -cell, Y: -cell}, {Sheet: crashInk, X: cell, Y: -cell}, {Sheet: crashInk, X: -cell, Y: cell}, {Sheet: crashInk, X: cell, Y: cell},
			}},
		}),
	}
}

// drawBody has a bit of joins for each way of the compass in which it reaches to the next cell.
func drawBody(pen sketch.Pen, joins int, skin sketch.Color) {
	var middle sketch.Point
	const radius, reach = 0.42, 0.45
	parts, tube := []sketch.Shape{sketch.Disc(middle, radius)}, skin.Mixed(sketch.Night, 0.2)
	for i, way := range compass {
		if joins>>i&1 != 0 {
			parts = append(parts, sketch.Line(middle, sketch.Point{X: float64(way.x) * reach, Y: float64(way.y) * reach}, 0.64))
		}
	}
	pen.Glow(sketch.Disc(middle, 0.3), 0.8, tube.Faded(0.45))
	pen.Fill(sketch.Union(parts...), tube)
	pen.Fill(sketch.Disc(middle, radius/2), skin.Mixed(sketch.White, 0.5))
}

func drawHead(pen sketch.Pen, skin sketch.Color) {
	pen.Glow(sketch.Disc(sketch.Point{}, 0.4), 1.1, skin.Faded(0.55))
	pen.Fill(sketch.Line(sketch.Point{}, sketch.Point{X: 1.05}, 0.14), sketch.RGB(0xff7090))
	pen.Raise(sketch.Mirrored(0.5, 0.08, -0.05, 0.36, -0.35, 0.2).Grown(0.22), 0.16, skin)
	for _, y := range [...]float64{-0.28, 0.28} {
		pen.Fill(sketch.Disc(sketch.Point{X: 0.08, Y: y}, 0.22), sketch.White)
		pen.Fill(sketch.Disc(sketch.Point{X: 0.15, Y: y}, 0.13), sketch.Night)
	}
}

func drawApple(pen sketch.Pen) {
	peel := sketch.RGB(palette[appleInk].RGB)
	pen.Glow(sketch.Disc(sketch.Point{}, 0.4), 1.1, peel.Faded(0.6))
	pen.Fill(sketch.Polygon(0, -0.35, 0.1, -0.78, 0.55, -0.88, 0.42, -0.5), sketch.Green)
	pen.Raise(sketch.Union(sketch.Disc(sketch.Point{X: -0.14, Y: 0.05}, 0.46), sketch.Disc(sketch.Point{X: 0.14, Y: 0.05}, 0.46)), 0.1, peel)
	pen.Fill(sketch.Disc(sketch.Point{X: -0.22, Y: -0.1}, 0.11), sketch.White.Faded(0.85))
}

func drawEmber(pen sketch.Pen) {
	pen.Glow(sketch.Disc(sketch.Point{}, 0.1), 0.9, sketch.Flame.Faded(0.7))
	pen.Fill(sketch.Polygon(0, -0.35, 0.35, 0, 0, 0.35, -0.35, 0), sketch.Amber)
}

// drawFloor has a line every two cells, and a rim that glows.
func drawFloor(picture *image.RGBA, _ string) {
	const tile, tiles = 2, side / 2
	sketch.Tiles(picture, tiles, tiles, tile, func(column, row int) [4]bool {
		return [...]bool{column == tiles-1, row == tiles-1, column == 0, row == 0}
	}, func(pen sketch.Pen, edges [4]bool) {
		var walls []sketch.Shape
		for i, way := range compass {
			if edges[i] {
				walls = append(walls, sketch.Box(sketch.Point{X: float64(way.x) * 2 * tile, Y: float64(way.y) * 2 * tile}, 3*tile, 3*tile))
			}
		}
		pen.Floor(tile, sketch.Cyan.Faded(0.1))
		pen.Glow(sketch.Union(walls...), 1.6, sketch.Cyan.Faded(0.24))
		pen.Fill(sketch.Union(walls...).Grown(pen.Hair()), sketch.Cyan.Faded(0.7))
	})
}
