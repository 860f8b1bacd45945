package hud

import (
	"image"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// chatBorrows reports whether the chat has one row, and takes the strip's too for a line that needs it.
func (v *View) chatBorrows() bool {
	return v.layout.hasStrip() && v.layout.chat.Dy() == 1 && !v.ChatOnTop && v.Replay == nil
}

func (v *View) chatArea(c canvas.Canvas) image.Rectangle {
	area := v.layout.chat
	area.Min.X++
	if !v.chatBorrows() || v.shown.dialog != (dialog{}) {
		return area
	}
	both := image.Rect(area.Min.X, area.Min.Y-1, area.Max.X, area.Max.Y)
	if v.Entry == nil && v.Log.Height(both, v.shown.chat) < 2 {
		return area
	}
	c.Clear(v.layout.sidebar, canvas.Night)
	return both
}

func (v *View) drawChat(c canvas.Canvas) {
	area := v.chatArea(c)
	free := area.Dy()
	if v.Replay == nil {
		free -= v.Log.Height(area, v.shown.chat)
	}
	switch {
	case v.Prompt != nil && (v.Entry == nil || area.Dy() > 1):
		area.Max.Y--
		defer drawRow(c, area, area.Max.Y, v.Prompt)
	case v.Offer != nil && v.Entry == nil && !v.ChatHidden && free > 0 && (free > 1 || !v.layout.compact):
		area.Max.Y--
		defer drawRow(c, area, area.Max.Y, v.Offer)
	}
	if v.Replay != nil {
		v.drawProgress(c)
		return
	}
	if v.Entry != nil {
		area.Max.Y--
	} else if v.layout.compact {
		v.drawKeys(c, v.freeRows(area))
	}
	if !v.ChatOnTop { // keep it against the board
		area.Max.Y = area.Min.Y + v.Log.Height(area, v.shown.chat)
	}
	if v.Entry != nil {
		drawRow(c, area, area.Max.Y, v.Entry)
	}
	v.Log.Draw(c, area, v.shown.chat)
}

// freeRows returns those of an area that the chat leaves empty.
func (v *View) freeRows(area image.Rectangle) image.Rectangle {
	taken := v.Log.Height(area, v.shown.chat)
	if v.ChatOnTop {
		area.Max.Y -= taken
	} else {
		area.Min.Y += taken
	}
	return area
}

func drawRow(c canvas.Canvas, area image.Rectangle, y int, line func(cells int) string) {
	row := image.Rect(area.Min.X, y, area.Max.X, y+1)
	c.Styled(row, canvas.Fit(line(row.Dx()), row.Dx(), 1))
}
