// Package atlas turns a game's [sim.Art] into small PNG files, for one size of screen pixel.
// It knows nothing of terminals, and keeps nothing.
package atlas

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"math"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// widest is within what terminals and graphics cards take.
const widest = 8192

// A Scale is the screen pixels to a board pixel, across and down.
type Scale struct{ X, Y float64 }

// An Image has frames of one size, side by side, which makes a smaller file than a column does.
// They go on in another row only if the first would be too wide.
type Image struct {
	PNG             []byte
	Size, FrameSize image.Point
	columns         int
}

// Frame returns where a frame is in the image.
func (m *Image) Frame(i int) image.Rectangle {
	return image.Rectangle{Max: m.FrameSize}.Add(image.Pt(i%m.columns*m.FrameSize.X, i/m.columns*m.FrameSize.Y))
}

// Sheet draws every frame of a sheet.
func Sheet(sheet sim.Sheet, scale Scale) *Image {
	pixels := func(length int, scale float64) int {
		return max(1, int(math.Round(float64(min(length, sim.MaxFrameSize))*scale/sim.Pixel)))
	}
	return pack(image.Pt(pixels(sheet.Width, scale.X), pixels(sheet.Height, scale.Y)), min(max(sheet.Frames, 1), sim.MaxFrames), sheet.Draw)
}

// Background draws what a game's Map has described, as one frame of a size in screen pixels.
func Background(art *sim.Art, description string, size image.Point) *Image {
	return pack(image.Pt(max(size.X, 1), max(size.Y, 1)), 1, func(picture *image.RGBA, _ int) { art.Background(picture, description) })
}

func pack(size image.Point, frames int, paint func(*image.RGBA, int)) *Image {
	rows := (frames-1)/max(widest/size.X, 1) + 1
	m := &Image{FrameSize: size, columns: (frames-1)/rows + 1}
	m.Size = image.Pt(m.columns*size.X, rows*size.Y)
	all, one := image.NewRGBA(image.Rectangle{Max: m.Size}), image.NewRGBA(image.Rectangle{Max: size})
	for i := range frames {
		clear(one.Pix)
		paint(one, i)
		draw.Draw(all, m.Frame(i), one, image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, reduce(all)) // it fails only for an empty image
	m.PNG = slices.Clone(file.Bytes())
	return m
}

// Place appends a scene's sprites, without any that name no frame, and within [sim.MaxSprites].
func Place(art *sim.Art, sprites []sim.Sprite, scene *sim.Scene, mode sim.Mode) []sim.Sprite {
	sprites = slices.DeleteFunc(art.Place(sprites, scene, mode), func(s sim.Sprite) bool {
		return s.Sheet < 0 || s.Sheet >= min(len(art.Sheets), sim.MaxSheets) || s.Frame < 0 || s.Frame >= min(art.Sheets[s.Sheet].Frames, sim.MaxFrames)
	})
	return sprites[:min(len(sprites), sim.MaxSprites)]
}
