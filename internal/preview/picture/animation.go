package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"time"
)

const (
	// A board is at most so large in a GIF. The encoder needs all the frames in memory at once.
	clipWidth, clipHeight = 480, 336
	leastClipWidth        = 336
	captionHeight         = 30
	// unchanged is the transparent entry of the palette, through which the frame before shows.
	unchanged = 0
)

// An Animation is a GIF that is being drawn. Each frame holds only what differs from the one before.
type Animation struct {
	painter       *painter
	shown, next   *image.RGBA
	palette       color.Palette
	entries       map[Color]uint8
	file          gif.GIF
	length        time.Duration
	hundredthsYet int
}

// NewAnimation returns one with no frames, which has the size and the colours for a view.
func NewAnimation(first View, caption, server string) *Animation {
	size, _ := fit(first, image.Pt(clipWidth, clipHeight))
	bounds := image.Rect(0, 0, max(size.X, leastClipWidth), size.Y+captionHeight)
	a := &Animation{
		painter: newPainter(image.Rect(0, 0, bounds.Dx(), size.Y)), shown: image.NewRGBA(bounds), next: image.NewRGBA(bounds),
		palette: color.Palette{unchanged: color.RGBA{}}, entries: map[Color]uint8{},
	}
	a.keep(night, ink, cyan)
	for i, c := range first.Scene.Board.Palette {
		a.keep(Color(c.RGB))
		if i == 0 {
			a.keep(floorShades(Color(c.RGB)))
		}
	}
	fill(a.next, bounds, night)
	const gap = 8
	pen, y := a.painter.pen(14), size.Y+captionHeight/2
	caption = pen.cut(caption, bounds.Dx()-2*gap)
	pen.write(a.next, gap, y, caption, ink)
	if server = drawable(server); pen.width(caption+"  "+server) <= bounds.Dx()-2*gap {
		pen.write(a.next, bounds.Dx()-gap-pen.width(server), y, server, cyan)
	}
	return a
}

// keep gives colours entries of their own, while there is room.
func (a *Animation) keep(colors ...Color) {
	for _, c := range colors {
		if _, has := a.entries[c]; !has && len(a.palette) < 256 {
			a.entries[c], a.palette = uint8(len(a.palette)), append(a.palette, c.rgba())
		}
	}
}

// entry rounds a colour that was not kept, since the edges of letters have thousands of shades.
func (a *Animation) entry(c Color) uint8 {
	if index, has := a.entries[c]; has {
		return index
	}
	a.keep(c&0xe0e0e0 | 0x101010)
	a.entries[c] = uint8(1 + a.palette[1:].Index(c.rgba()))
	return a.entries[c]
}

// Add shows a view for a time.
func (a *Animation) Add(view View, shownFor time.Duration) {
	fill(a.next, a.painter.area, night)
	a.painter.paint(a.next, view)
	if changed := a.changed(); !changed.Empty() {
		a.file.Image, a.file.Delay = append(a.file.Image, a.difference(changed)), append(a.file.Delay, 0)
		copy(a.shown.Pix, a.next.Pix)
	}
	// Delays are in hundredths of a second, and their rounding must not add up.
	a.length += shownFor
	hundredths := int(a.length.Round(10*time.Millisecond) / (10 * time.Millisecond))
	a.file.Delay[len(a.file.Delay)-1] += hundredths - a.hundredthsYet
	a.hundredthsYet = hundredths
}

func (a *Animation) changed() (area image.Rectangle) {
	for y := range a.next.Rect.Dy() {
		was, is := a.shown.Pix[y*a.next.Stride:][:a.next.Stride], a.next.Pix[y*a.next.Stride:][:a.next.Stride]
		if bytes.Equal(was, is) {
			continue
		}
		first, last := 0, len(is)-1
		for was[first] == is[first] {
			first++
		}
		for was[last] == is[last] {
			last--
		}
		area = area.Union(image.Rect(first/4, y, last/4+1, y+1))
	}
	return area
}

func (a *Animation) difference(area image.Rectangle) *image.Paletted {
	frame := image.NewPaletted(area, nil)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from, out := a.next.PixOffset(area.Min.X, y), frame.Pix[frame.PixOffset(area.Min.X, y):]
		for x := range area.Dx() {
			if is := [4]uint8(a.next.Pix[from+4*x:]); is != [4]uint8(a.shown.Pix[from+4*x:]) {
				out[x] = a.entry(Color(is[0])<<16 | Color(is[1])<<8 | Color(is[2]))
			}
		}
	}
	return frame
}

// GIF returns the file, which loops.
func (a *Animation) GIF() ([]byte, error) {
	for _, frame := range a.file.Image {
		frame.Palette = a.palette
	}
	a.file.Disposal = bytes.Repeat([]byte{gif.DisposalNone}, len(a.file.Image))
	a.file.Config = image.Config{ColorModel: a.palette, Width: a.next.Rect.Dx(), Height: a.next.Rect.Dy()}
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &a.file)
	return bytes.Clone(file.Bytes()), err
}
