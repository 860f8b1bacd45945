package picture

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// A Color is 0xRRGGBB.
type Color uint32

// The page's colours.
const (
	night Color = 0x070b14
	line  Color = 0x1d3550
	cyan  Color = 0x4de3ff
	amber Color = 0xffb347
	ink   Color = 0xe2ecf7
	dim   Color = 0x8fa5bf
	// Gold marks a winner.
	Gold = amber
)

func (c Color) rgba() color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff} }

func fill(dst *image.RGBA, area image.Rectangle, c Color) {
	draw.Draw(dst, area, image.NewUniform(c.rgba()), image.Point{}, draw.Src)
}

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(gomonobold.TTF) // it is compiled in
	return parsed
})

// drawable leaves out the characters that the font lacks. It has Latin, Greek and Cyrillic letters.
func drawable(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if glyph, _ := typeface().GlyphIndex(nil, r); glyph == 0 {
			return -1
		}
		return r
	}, norm.NFC.String(text)))
}

// Legible returns a name as it can be drawn, or another if over half of it cannot be.
func Legible(name, otherwise string) string {
	if shown := drawable(name); 2*utf8.RuneCountInString(shown) >= utf8.RuneCountInString(norm.NFC.String(name)) {
		return shown
	}
	return otherwise
}

// A pen writes in one size. Every character has the same width.
type pen struct {
	face          font.Face
	size, advance int
}

func newPen(size int) pen {
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: float64(size), DPI: 72, Hinting: font.HintingFull}) // it never fails
	advance, _ := face.GlyphAdvance('m')
	return pen{face, size, advance.Round()}
}

func (p pen) width(text string) int { return utf8.RuneCountInString(text) * p.advance }

// cut returns as much of a text as fits a width.
func (p pen) cut(text string, width int) string {
	runes, most := []rune(drawable(text)), width/p.advance
	switch {
	case len(runes) <= most:
		return string(runes)
	case most < 2:
		return ""
	}
	return string(runes[:most-1]) + "…"
}

// write starts a line of text at x, with its middle at y.
func (p pen) write(dst draw.Image, x, y int, text string, c Color) {
	drawer := font.Drawer{Dst: dst, Src: image.NewUniform(c.rgba()), Face: p.face, Dot: fixed.P(x, y+p.size*7/20)}
	drawer.DrawString(text)
}

// letters returns the shape of as much of a text as fits a width.
func (p pen) letters(text string, width int) *image.Alpha {
	text = p.cut(text, width)
	shape := image.NewAlpha(image.Rect(0, 0, p.width(text), p.size*5/4))
	p.write(shape, 0, shape.Rect.Dy()/2, text, ink)
	return shape
}
