package picture

import (
	"bytes"
	"cmp"
	"image"
	"image/png"

	"golang.org/x/image/vector"
)

// The size of a card, which is the one that chat programs and social sites ask for.
const (
	CardWidth  = 1200
	CardHeight = 630
)

// MaxRows is how many rows a card has room for.
const MaxRows = 8

// A Card is the words around a board.
type Card struct {
	Server, Heading string
	// Caption heads the rows.
	Caption string
	Rows    []Row
}

// A Row is a name or a label, and a figure.
type Row struct {
	Text, Value string
	// Color, unless it is zero, replaces the usual one of the text.
	Color Color
}

const (
	margin    = 40
	headingAt = 66
	boardTop  = 118
	rowHeight = 47
)

// PNG draws the card, with a view beside its rows.
func (c Card) PNG(view View) ([]byte, error) {
	img := image.NewRGBA(image.Rect(0, 0, CardWidth, CardHeight))
	fill(img, img.Rect, night)
	fill(img, image.Rect(0, 0, CardWidth, 6), cyan)

	const bottom, right = CardHeight - 32, CardWidth - margin
	size, _ := fit(view, image.Pt(720, bottom-boardTop))
	painter := newPainter(image.Rect(margin, boardTop, margin+size.X, bottom))
	left := margin
	if board := painter.paint(img, view); !board.Empty() {
		frame(img, board)
		left = board.Max.X + margin
	}

	// A long line gives up a quarter of its size before any of its letters.
	writeLine := func(size, x, y int, text string, color Color) {
		pen := painter.pen(size)
		if pen.width(text) > right-x {
			pen = painter.pen(size * 3 / 4)
		}
		pen.write(img, x, y, pen.cut(text, right-x), color)
	}
	writeLine(56, margin, headingAt, c.Heading, ink)
	writeLine(26, left, boardTop+14, c.Caption, amber)

	body := painter.pen(31)
	for i, row := range c.Rows[:min(len(c.Rows), MaxRows)] {
		y, value := boardTop+64+i*rowHeight, body.cut(row.Value, (right-left)*2/3)
		fill(img, image.Rect(left, y-rowHeight/2-1, right, y-rowHeight/2), line)
		body.write(img, right-body.width(value), y, value, ink)
		if value != "" {
			value += " "
		}
		body.write(img, left, y, body.cut(row.Text, right-left-body.width(value)), cmp.Or(row.Color, dim))
	}

	const logoSize = 44
	logo(img, image.Pt(left-8, bottom-logoSize+8), logoSize)
	writeLine(26, left+logoSize, bottom-logoSize/2+8, c.Server, cyan)

	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img)
	return bytes.Clone(file.Bytes()), err
}

func frame(dst *image.RGBA, inside image.Rectangle) {
	out := inside.Inset(-2)
	fill(dst, image.Rect(out.Min.X, out.Min.Y, out.Max.X, inside.Min.Y), line)
	fill(dst, image.Rect(out.Min.X, inside.Max.Y, out.Max.X, out.Max.Y), line)
	fill(dst, image.Rect(out.Min.X, out.Min.Y, inside.Min.X, out.Max.Y), line)
	fill(dst, image.Rect(inside.Max.X, out.Min.Y, out.Max.X, out.Max.Y), line)
}

// logo draws the page's icon, a prompt, in a square. Its outlines are in 32nds of that.
func logo(dst *image.RGBA, at image.Point, size int) {
	shape := func(c Color, corners ...[2]float32) {
		outline, unit := vector.NewRasterizer(size, size), float32(size)/32
		outline.MoveTo(corners[0][0]*unit, corners[0][1]*unit)
		for _, corner := range corners[1:] {
			outline.LineTo(corner[0]*unit, corner[1]*unit)
		}
		outline.ClosePath()
		outline.Draw(dst, image.Rect(0, 0, size, size).Add(at), image.NewUniform(c.rgba()), image.Point{})
	}
	shape(cyan, [2]float32{8, 7}, [2]float32{18, 16}, [2]float32{8, 25}, [2]float32{5.6, 22.4}, [2]float32{12.6, 16}, [2]float32{5.6, 9.6})
	shape(amber, [2]float32{17, 21.5}, [2]float32{27, 21.5}, [2]float32{27, 25}, [2]float32{17, 25})
}
