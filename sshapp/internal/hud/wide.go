package hud

import (
	"hash/maphash"
	"image"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A picture has one letter to a cell. So labels with wider characters are written
// over it, like any other text, for each viewer.

type wideKey struct{ wide bool }

// wideLabels stands for those labels. It is zero if there are none.
func (v *View) wideLabels() uint64 {
	if len(v.frame.Labels) == 0 {
		return 0
	}
	sum := room.Shared(v.frame, wideKey{v.look.Wide}, func() (sum uint64) {
		for _, label := range v.frame.Labels {
			if !v.look.Narrow(label.Text) {
				sum = sum*31 + maphash.Comparable(scoresSeed, label)
			}
		}
		return sum
	})
	if sum != 0 && v.layout.cropped() {
		sum += maphash.Comparable(scoresSeed, v.camera.corner)
	}
	return sum
}

// drawWideLabels goes backwards, since of two labels in one place the first shows.
func (v *View) drawWideLabels(c canvas.Canvas) {
	board, look := v.layout.shown, v.look
	for i := len(v.frame.Labels) - 1; i >= 0 && v.shown.wideLabels != 0; i-- {
		label := &v.frame.Labels[i]
		middle := v.layout.zoom.cellOf(middleOf(image.Pt(label.X, label.Y))).Add(v.layout.board.Min)
		if look.Narrow(label.Text) || middle.Y < board.Min.Y || middle.Y >= board.Max.Y || v.layout.cropped() && !middle.In(board) {
			continue
		}
		width := look.Width(label.Text)
		line := screen.Line{X: max(min(middle.X-width/2, board.Max.X-width), board.Min.X), Y: middle.Y, Right: board.Max.X}
		c.Append(&line, label.Text, labelStyle(label, look.Depth))
	}
}

func labelStyle(label *sim.Label, depth screen.Depth) screen.Style {
	style := screen.Style{FG: canvas.Plain.Ink(depth), BG: canvas.Night.Ink(depth)}
	if label.Color != (sim.Color{}) {
		style.FG = depth.Ink(label.Color.RGB, label.Color.ANSI)
	}
	return style
}
