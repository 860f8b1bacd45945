package screen

import "image"

// Crop makes the picture a copy of some cells of another, as they are at Scale 1.
func (p *Picture) Crop(whole *Picture, cells image.Rectangle) {
	p.Reset(cells.Dx(), 2*cells.Dy(), whole.Palette)
	for y := range p.Height {
		row := min(2*cells.Min.Y+y, whole.Height-1)
		copy(p.Pixels[y*p.Width:][:p.Width], whole.Pixels[row*whole.Width+cells.Min.X:])
	}
	p.Letters = p.Letters[:0]
	for _, letter := range whole.Letters {
		if letter.At.In(cells) {
			letter.At = letter.At.Sub(cells.Min)
			p.Letters = append(p.Letters, letter)
		}
	}
}
