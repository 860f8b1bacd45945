package picture

import (
	"cmp"
	"image"
	"image/draw"

	"github.com/hovershell/hovershell/sim"
)

// A View is a moment of a match, as a spectator sees it.
type View struct {
	Game  *sim.Game
	Mode  sim.Mode
	Scene *sim.Scene
	// Names are written over the players' pieces.
	Names sim.BySeat[string]
}

// The range of [sim.Game.Detail].
const leastHalves, mostHalves = 3, 8

// A painter draws the views of one match in an area.
type painter struct {
	area   image.Rectangle
	pens   map[int]pen
	names  map[string]*image.Alpha
	detail sim.Board
}

func (p *painter) pen(size int) pen {
	if _, made := p.pens[size]; !made {
		p.pens[size] = newPen(size)
	}
	return p.pens[size]
}

func newPainter(area image.Rectangle) *painter {
	return &painter{area: area, pens: map[int]pen{}, names: map[string]*image.Alpha{}}
}

// fit returns the size of a view in a space: the largest in which each of its dots is a whole
// number of pixels. halves is for the game's Detail, or zero for its own board.
func fit(v View, space image.Point) (size image.Point, halves int) {
	board := image.Pt(max(v.Scene.Board.Width, 1), max(v.Scene.Board.Height, 1))
	whole := func(dots image.Point) image.Point { return dots.Mul(min(space.X/dots.X, space.Y/dots.Y)) }
	if v.Game.Detail != nil && board.X > 1 && board.Y > 1 {
		for h := mostHalves; h >= leastHalves; h-- {
			// Less detail has to be a fifth larger to be worth it.
			if s := whole(board.Mul(h).Div(2)); 5*s.X > 6*size.X {
				size, halves = s, h
			}
		}
	}
	if size.X == 0 {
		size = whole(board)
	}
	if size.X == 0 { // it has more pixels than the space
		size = image.Pt(min(space.X, board.X*space.Y/board.Y), min(space.Y, board.Y*space.X/board.X))
	}
	return size, halves
}

// paint draws a view in the middle of the area, and returns where.
func (p *painter) paint(dst *image.RGBA, v View) image.Rectangle {
	board := &v.Scene.Board
	if board.Width == 0 || board.Height == 0 || len(board.Palette) == 0 {
		return image.Rectangle{}
	}
	size, halves := fit(v, p.area.Size())
	at := image.Rectangle{Max: size}.Add(p.area.Min).Add(p.area.Size().Sub(size).Div(2))
	dots := board
	if halves > 0 {
		v.Game.Detail(&p.detail, v.Scene, halves)
		dots = &p.detail
	}
	pixel := max(size.X/board.Width, 1)
	paintDots(dst, at, dots, pixel*max(v.Scene.Terrain.TileSize, 1))
	p.label(dst.SubImage(at).(*image.RGBA), v, pixel)
	return at
}

// floorShades returns the background's colour under a line of the grid, and in a shadow.
func floorShades(floor Color) (grid, shadow Color) {
	return floor - floor>>4&0x0f0f0f + 0x0a0c0f, floor >> 1 & 0x7f7f7f
}

// paintDots magnifies a board. Its background gets a grid, and the shadow of whatever stands on it.
func paintDots(dst *image.RGBA, at image.Rectangle, board *sim.Board, gridStep int) {
	var colors [256][4]uint8
	bytesOf := func(c Color) [4]uint8 { return [4]uint8{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff} }
	for i, c := range board.Palette[:min(len(board.Palette), len(colors))] {
		colors[i] = bytesOf(Color(c.RGB))
	}
	gridColor, shadowColor := floorShades(Color(board.Palette[0].RGB))
	grid, shadow := bytesOf(gridColor), bytesOf(shadowColor)
	ruled, drop := gridStep >= 6, max(at.Dx()/180, 1)
	columns, onGrid := make([]int, at.Dx()), make([]bool, at.Dx())
	for x := range columns {
		columns[x], onGrid[x] = x*board.Width/at.Dx(), ruled && x%gridStep == 0
	}
	rowAt := func(y int) []uint8 { return board.Pixels[max(y, 0)*board.Height/at.Dy()*board.Width:] }
	for y := range at.Dy() {
		row, above, out := rowAt(y), rowAt(y-drop), dst.Pix[dst.PixOffset(at.Min.X, at.Min.Y+y):]
		rule := ruled && y%gridStep == 0
		for x, column := range columns {
			c := colors[row[column]]
			switch {
			case row[column] != 0:
			case above[columns[max(x-drop, 0)]] != 0:
				c = shadow
			case rule || onGrid[x]:
				c = grid
			}
			*(*[4]uint8)(out[4*x:]) = c
		}
	}
}

// label writes the game's labels and the players' names, on a board whose pixels have a size.
func (p *painter) label(dst *image.RGBA, v View, pixel int) {
	at := dst.Bounds()
	place := func(x, y int) image.Point { return at.Min.Add(image.Pt(x*pixel+pixel/2, y*pixel+pixel/2)) }
	// A dark outline keeps a name legible on a piece of its own colour.
	write := func(letters *image.Alpha, middle image.Point, c Color) {
		size := letters.Rect.Size()
		corner := image.Pt(max(at.Min.X, min(middle.X-size.X/2, at.Max.X-size.X)), max(at.Min.Y, min(middle.Y-size.Y/2, at.Max.Y-size.Y)))
		stamp := func(offset image.Point, c Color) {
			draw.DrawMask(dst, letters.Rect.Add(corner).Add(offset), image.NewUniform(c.rgba()), image.Point{}, letters, image.Point{}, draw.Over)
		}
		for _, offset := range [...]image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			stamp(offset, night)
		}
		stamp(image.Point{}, c)
	}
	for _, label := range v.Scene.Labels {
		// A character may be a pixel wide, and the font's are three fifths of its size.
		write(p.pen(max(pixel*3/2, 4)).letters(label.Text, at.Dx()), place(label.X, label.Y), cmp.Or(Color(label.Color.RGB), ink))
	}
	pen, reach := p.pen(max(12, min(at.Dx()/32, 22))), pixel
	if v.Game.Detail != nil {
		reach = 2 * pixel
	}
	for seat, name := range v.Names {
		score := v.Scene.Scores[seat]
		if name == "" || !score.Alive {
			continue
		}
		middle, lift := place(score.X, score.Y), reach+pen.size*2/3
		if middle.Y-lift < at.Min.Y+pen.size/2 {
			lift = -lift
		}
		if p.names[name] == nil {
			p.names[name] = pen.letters(name, at.Dx())
		}
		write(p.names[name], middle.Sub(image.Pt(0, lift)), SeatColor(sim.Seat(seat), v.Mode.Team(sim.Seat(seat))))
	}
}

// SeatColor is that of a player's name.
func SeatColor(seat sim.Seat, team sim.Team) Color { return Color(sim.SeatColor(seat, team).RGB) }
