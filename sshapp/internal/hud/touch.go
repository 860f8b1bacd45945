package hud

import (
	"image"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
)

// TapAt returns the keys that a tap on a cell stands for, or else reports whether it is on the board.
func (v *View) TapAt(cell, window image.Point) (presses []canvas.Press, onBoard bool) {
	if !v.fits {
		return nil, false
	}
	tap := canvas.TapAt(cell, window, v.look, v.drawEverything)
	return tap.Presses, tap.Presses == nil && !tap.Covered && cell.In(v.layout.stage())
}

// Touch returns what a tap on the board means to a player's piece. A fingertip covers
// several cells, so a tap near a target, or on its pointer, is on the target.
func (v *View) Touch(cell image.Point) (touch keys.Touch, alive bool) {
	const fingertip = 3
	if v.seat == sim.Nobody || !v.frame.Scores[v.seat].Alive {
		return touch, false
	}
	own, nearest := v.ownCell(), fingertip*fingertip+1
	touch = keys.Touch{Way: inPixels(cell.Sub(own)), Heading: v.camera.heading}
	if !v.layout.cropped() { // or else they were found for the pointers
		v.findSights()
	}
	if distance := squaredLength(touch.Way); distance <= 2*2 && !isThin(&v.frame.Scene, v.seat) {
		touch.Way, nearest = image.Point{}, distance
	}
	for _, s := range v.sights {
		shown := s.cell
		if !s.pointer.Empty() {
			shown = s.pointer.Min
		}
		if distance := squaredLength(inPixels(cell.Sub(shown))); distance < nearest && shown.In(v.layout.shown) {
			score := &v.frame.Scores[v.seat]
			touch.Way, touch.Target, nearest = image.Pt(s.X-score.X, s.Y-score.Y), s.Target, distance
		}
	}
	return touch, true
}

// inPixels makes up for a cell being twice as high as wide.
func inPixels(cells image.Point) image.Point { return image.Pt(cells.X, 2*cells.Y) }

// LookAt brings a cell to the middle of the window.
func (v *View) LookAt(cell image.Point) {
	v.panBy(cell.Sub(v.layout.shown.Min.Add(v.layout.shown.Size().Div(2))))
}
