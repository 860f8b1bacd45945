package hud

import (
	"image"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/chatlog"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
)

// An Overlay is something that the player has opened over the game.
type Overlay int

// The overlays.
const (
	NoOverlay Overlay = iota
	ScoresOverlay
	HelpOverlay
	LegendOverlay
	MenuOverlay
	ChatOverlay
	InviteOverlay
	GIFOverlay
)

// A dialog is an overlay, or else what the room's phase has to say.
type dialog struct {
	overlay Overlay
	phase   room.Phase
	// second makes tables catch up with the latencies once a second.
	second int
	next   room.Next
	// settled says that the ratings have come.
	settled bool
	panel   *spec.Panel
	chat    chatlog.Window
}

func (v *View) dialog() dialog {
	switch phase := v.frame.Room.Phase; {
	case v.Overlay == ChatOverlay:
		return dialog{overlay: ChatOverlay, chat: v.Log.Scrolled(v.Scroll)}
	case v.Overlay != NoOverlay || phase == room.Waiting || phase == room.Results:
		settled := len(v.frame.Stakes) > 0 && v.frame.Stakes[0].Settled
		second := v.secondsLeft() + int(v.frame.Room.ResumesIn.Round(time.Second)/time.Second)
		return dialog{overlay: v.Overlay, phase: phase, second: second, next: v.frame.Next, settled: settled, panel: v.frame.Panel}
	default:
		return dialog{}
	}
}

func (v *View) drawDialog(c canvas.Canvas) {
	width := v.dialogWidth()
	var title, body string
	switch d := v.shown.dialog; {
	case d == dialog{}:
		return
	case d.overlay == ChatOverlay:
		v.drawChatOverlay(c)
		return
	case d.overlay == HelpOverlay && v.Replay != nil:
		title, body = "Help", v.replayHelp(width)
	case d.overlay == HelpOverlay:
		title, body = v.orPaused("Help"), v.help(width)
	case d.overlay == LegendOverlay:
		title, body = v.orPaused("Legend"), v.legend(c, width)
	case d.overlay == MenuOverlay:
		title, body = v.orPaused("Menu"), canvas.Lines("", v.Menu, "", v.meanwhile())
	case d.overlay == InviteOverlay:
		title = "Invite"
		hints := v.closeHint("Esc")
		if v.Replay != nil {
			title, hints = "Share this moment", canvas.Hints(v.Layout.Label(GIFPlace), "the best moment as a GIF")+"  "+hints
		}
		body = canvas.Lines("", v.invitation(width), "", hints)
	case d.overlay == GIFOverlay:
		title, body = "Save the best moment as a GIF", v.gifText(width)
	case d.overlay == ScoresOverlay:
		title, body = "Scores", v.scoreTable()
	case d.phase == room.Waiting:
		title, body = v.waiting(width)
	default:
		title, body = "Results", v.results()
	}
	v.showDialog(c, title, body)
}

// proseWidth is that of a paragraph in a dialog, and narrowWidth that under which tables fold.
const proseWidth, narrowWidth = 52, 56

func (v *View) dialogWidth() int {
	if v.layout.compact {
		return v.layout.dialogArea().Dx() - 4
	}
	return v.layout.dialogArea().Dx() - 5
}

// DialogRows returns the most rows that a dialog shows at once.
func (v *View) DialogRows() int { return v.layout.dialogArea().Dy() - 2 }

// showDialog folds a body to the window. If it is still too long, it scrolls.
func (v *View) showDialog(c canvas.Canvas, title, body string) {
	area, rows := v.layout.dialogArea(), v.DialogRows()
	body = canvas.Squeeze(canvas.Fold(body, area.Dx()-4), rows)
	v.hiddenRows = max(0, canvas.Height(body)-rows)
	v.scrolledRows = max(0, min(v.scrolledRows, v.hiddenRows))
	// One that is nearly as high as a small window takes all of it, and leaves no double border.
	if v.hiddenRows > 0 || v.layout.hasStrip() && canvas.Height(body) > rows-4 {
		body = canvas.Fit(canvas.Scrolled(body, v.scrolledRows, rows), canvas.Measure(body).X, rows)
	}
	var hints []string
	if v.hiddenRows > 0 {
		hints = append(hints, v.pairOr("↑/↓", "w", "s"), "more")
	}
	if v.Phone && v.Overlay == MenuOverlay {
		hints = append(hints, v.pairOr("", "w", "s"), "move")
	}
	if v.Phone && v.Overlay != NoOverlay {
		hints = append(hints, v.escKey(), "close")
	}
	drawFoot(c, c.Dialog(v.layout.stage(), area, title, body), hints...)
}

// closeHint is empty on a phone, where the border has it.
func (v *View) closeHint(key string) string {
	if v.Phone {
		return ""
	}
	return canvas.Hints(key, "close")
}

// drawFoot writes hints on the lower border of a panel.
func drawFoot(c canvas.Canvas, box image.Rectangle, hints ...string) {
	if len(hints) > 0 {
		c.Background = canvas.Panel
		c.Styled(image.Rect(box.Min.X+2, box.Max.Y-1, box.Max.X-1, box.Max.Y), " "+canvas.Hints(hints...)+" ")
	}
}

// Overflows reports whether a dialog has more rows than it shows.
func (v *View) Overflows() bool { return v.hiddenRows > 0 }

// ScrollDialog moves through those rows by some half pages.
func (v *View) ScrollDialog(steps int) { v.scrolledRows += steps * v.DialogRows() / 2 }

func (v *View) drawChatOverlay(c canvas.Canvas) {
	box := v.layout.stage()
	if v.layout.hasStrip() {
		box = v.layout.dialogArea()
	}
	panel := c.Clear(box, canvas.Panel)
	panel.Box(box, "Chat")
	v.Log.Draw(panel, image.Rect(box.Min.X+2, box.Min.Y+1, box.Max.X-2, box.Max.Y-1), v.shown.dialog.chat)
	drawFoot(c, box, v.pairOr("PgUp PgDn", "w", "s"), "scroll", v.escKey(), "close")
}

// The places of the keys that every game has. A game's own use of one wins.
const (
	ReadyPlace = "r"
	RoomPlace  = "o"
)

// HideChatPlace returns the place of the key that hides the chat: H, unless that steers.
func (v *View) HideChatPlace() string {
	if keys.Uses(v.Pilot.Controls(), "h") {
		return "c"
	}
	return "h"
}
