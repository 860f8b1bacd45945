package sketch

import (
	"image"
	"image/draw"
	"math"

	"github.com/hovershell/hovershell/sim"
)

// Sheet has square frames, with a side in board pixels.
func Sheet(side float64, frames int, draw func(pen Pen, frame int)) sim.Sheet {
	size := int(side * sim.Pixel)
	return sim.Sheet{Frames: frames, Width: size, Height: size, Draw: func(picture *image.RGBA, frame int) {
		draw(New(picture, side, side), frame)
	}}
}

// Still is a sheet with one frame.
func Still(side float64, draw func(Pen)) sim.Sheet {
	return Sheet(side, 1, func(pen Pen, _ int) { draw(pen) })
}

// Turning is a sheet that has one drawing at so many angles, clockwise from the right.
func Turning(side float64, angles int, draw func(Pen)) sim.Sheet {
	return Sheet(side, angles, func(pen Pen, frame int) { draw(pen.Turned(2 * math.Pi * float64(frame) / float64(angles))) })
}

// Own is the white ring round the viewer's own piece.
func Own(radius float64) sim.Sheet {
	return Still(2*radius+0.5, func(pen Pen) { pen.Stroke(Disc(Point{}, radius), 0.1, White.Faded(0.8)) })
}

// Ghost is a pale sheet with eyes, which no piece looks like.
func Ghost(radius float64) sim.Sheet {
	return Still(3.2*radius, func(pen Pen) {
		parts := []Shape{Disc(Point{}, radius), Box(Point{0, 0.35 * radius}, 2*radius, 0.7*radius)}
		for i := range 3 {
			parts = append(parts, Disc(Point{float64(i-1) * radius * 2 / 3, 0.7 * radius}, radius/3))
		}
		pen.Glow(Union(parts...), radius/2, Steel.Faded(0.2))
		pen.Fill(Union(parts...), Steel.Faded(0.4))
		for _, side := range [...]float64{-0.38, 0.38} {
			pen.Fill(Line(Point{side * radius, -0.25 * radius}, Point{side * radius, 0}, 0.36*radius), Night)
		}
	})
}

// A Portrait is some sprites round the origin, and the side of the square that shows them.
type Portrait struct {
	Sprites []sim.Sprite
	Side    float64
}

// Legend draws each portrait with the sheets of the game itself, so that the two cannot differ.
func Legend(sheets []sim.Sheet, portraits []Portrait) sim.Sheet {
	return sim.Sheet{Frames: len(portraits), Width: 4 * sim.Pixel, Height: 4 * sim.Pixel, Draw: func(picture *image.RGBA, frame int) {
		size, side := picture.Rect.Size(), int(portraits[frame].Side*sim.Pixel)
		pixels := func(x, y int) image.Point { return image.Pt(x*size.X/side, y*size.Y/side) }
		for _, s := range portraits[frame].Sprites {
			sheet := sheets[s.Sheet]
			part := image.NewRGBA(image.Rectangle{Max: pixels(sheet.Width, sheet.Height)})
			sheet.Draw(part, s.Frame)
			corner := size.Sub(part.Rect.Max).Div(2).Add(pixels(int(s.X), int(s.Y)))
			draw.Draw(picture, part.Rect.Add(corner), part, image.Point{}, draw.Over)
		}
	}}
}

// Tiles fills a picture with square tiles, of a side in board pixels. Each starts on a whole
// pixel, and those that have the same look are copies, which a PNG stores in a few bytes.
func Tiles[Look comparable](picture *image.RGBA, columns, rows int, side float64, lookAt func(column, row int) Look, paint func(Pen, Look)) {
	type key struct {
		look Look
		size image.Point
	}
	drawn, size := map[key]*image.RGBA{}, picture.Rect.Size()
	for row := range rows {
		for column := range columns {
			area := image.Rect(column*size.X/columns, row*size.Y/rows, (column+1)*size.X/columns, (row+1)*size.Y/rows)
			if area.Empty() {
				continue
			}
			k := key{lookAt(column, row), area.Size()}
			if drawn[k] == nil {
				drawn[k] = image.NewRGBA(image.Rectangle{Max: k.size})
				paint(New(drawn[k], side, side), k.look)
			}
			draw.Draw(picture, area, drawn[k], image.Point{}, draw.Src)
		}
	}
}

// Floor paints one tile of the dark floor, with lines along its top and left.
func (p Pen) Floor(side float64, lines Color) {
	p.Fill(Box(Point{}, 2*side, 2*side), RGB(0x0c162b))
	across, down := 1/p.scale.X, 1/p.scale.Y
	p.Fill(Union(Box(Point{(across - side) / 2, 0}, across, 2*side), Box(Point{0, (down - side) / 2}, 2*side, down)), lines)
}
