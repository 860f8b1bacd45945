package hud

import (
	"image"
	"math"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/graphics"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

type (
	contentsKey struct{}
	sceneKey    int
)

// largestZoom is in halves. It keeps a board small enough for its sprites to be drawn.
func (v *View) largestZoom() int {
	return int(min(2*v.Images.MostColumns(v.frame.Room.Game.Art), math.MaxInt16))
}

// loadImages returns what the terminal is to show in images, or nil if it gets cells for now.
func (v *View) loadImages(display *screen.Display) *graphics.Contents {
	frame, art := v.frame, v.frame.Room.Game.Art
	if !v.Images.Usable(art) {
		v.Images.Clear(display)
		return nil
	}
	contents := room.Refilled(frame, contentsKey{}, func(c *graphics.Contents) { c.Fill(art, &frame.Scene, frame.Room.Mode) })
	stage := graphics.Stage{Pixels: image.Pt(frame.Board.Width, frame.Board.Height), Board: v.layout.board, Shown: v.layout.shown}
	if !v.Images.Load(display, contents, stage) {
		return nil
	}
	return contents
}

func (v *View) showImages(display *screen.Display, contents *graphics.Contents) {
	var shared *graphics.Scene
	if !v.layout.cropped() {
		shared = room.Refilled(v.frame, sceneKey(v.Images.Slot()), func(s *graphics.Scene) { v.Images.Arrange(s, contents) })
	}
	v.Images.Show(display, contents, shared)

	var own, ghost *image.Point
	if v.seat != sim.Nobody && v.frame.Scores[v.seat].Alive {
		own = new(v.zoom().placeOf(&v.frame.Scene, v.seat))
	}
	if v.Ghost.Alive {
		ghost = new(image.Pt(v.Ghost.FineX, v.Ghost.FineY))
	}
	v.Images.ShowMarkers(display, own, ghost)
	v.Images.ShowIcons(display, v.icons)
}

// The legend is laid out and scrolled as text, so a Braille pattern keeps the place of each row of an icon.
const firstIconMark = '\u2800'

// iconMarks returns the text that stands for a frame of the legend. It is empty if there is none.
func (v *View) iconMarks(frame int) string {
	if !v.images || frame >= v.legendFrames() {
		return ""
	}
	rows := make([]string, graphics.IconRows)
	for row := range rows {
		rows[row] = " " + string(firstIconMark+rune(frame*graphics.IconRows+row))
	}
	return canvas.Lines(rows...)
}

func (v *View) legendFrames() int {
	if legend := &v.frame.Room.Game.Art.Legend; legend.Draw != nil {
		return min(legend.Frames, sim.MaxFrames)
	}
	return 0
}

// findIcons follows the painting of the whole screen.
func (v *View) findIcons(c canvas.Canvas) {
	v.icons = nil
	if !v.images || v.Overlay != LegendOverlay {
		return
	}
	c.TakeMarks(firstIconMark, firstIconMark+rune(v.legendFrames()*graphics.IconRows)-1, canvas.Panel.Ink(c.Depth), func(at image.Point, mark rune) {
		index := int(mark - firstIconMark)
		v.icons = append(v.icons, graphics.IconRow{At: at, Frame: index / graphics.IconRows, Row: index % graphics.IconRows})
	})
}

// zoom is the layout's, except that images show detail at any size.
func (v *View) zoom() zoom {
	return zoom{v.layout.zoom.halves, v.layout.zoom.detailed || v.images}
}
