package hud

import (
	"image"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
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
	stage, limit := v.layout.stage(), v.layout.stage().Union(v.layout.sidebar.Inset(1))
	width := limit.Dx() - 5
	var title, body string
	switch d := v.shown.dialog; {
	case d == dialog{}:
		return
	case d.overlay == ChatOverlay:
		v.drawChatOverlay(c, stage)
		return
	case d.overlay == HelpOverlay && v.Replay != nil:
		title, body = "Help", v.replayHelp(min(width, 52))
	case d.overlay == HelpOverlay:
		title, body = v.orPaused("Help"), v.help(min(width, 52))
	case d.overlay == LegendOverlay:
		title, body = v.orPaused("Legend"), v.legend(c, width)
	case d.overlay == MenuOverlay:
		title, body = v.orPaused("Menu"), canvas.Lines("", v.Menu, "", v.meanwhile())
	case d.overlay == InviteOverlay:
		title = "Invite"
		hints := canvas.Hints("Esc", "close")
		if v.Replay != nil {
			title, hints = "Share this moment", canvas.Hints(v.Layout.Label(GIFPlace), "the best moment as a GIF", "Esc", "close")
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
	c.Dialog(stage, limit, title, body)
}

func (v *View) drawChatOverlay(c canvas.Canvas, box image.Rectangle) {
	panel := c.Clear(box, canvas.Panel)
	panel.Box(box, "Chat")
	v.Log.Draw(panel, image.Rect(box.Min.X+2, box.Min.Y+1, box.Max.X-2, box.Max.Y-1), v.shown.dialog.chat)
	panel.Styled(image.Rect(box.Min.X+2, box.Max.Y-1, box.Max.X-1, box.Max.Y), " "+canvas.Hints("PgUp PgDn", "scroll", "Esc", "close")+" ")
}

func helpRow(keys, label string) string { return canvas.Warm.Text(canvas.Pad(keys, 13)) + " " + label }

func (v *View) help(width int) string {
	lines := []string{canvas.Bright.Wrap(goalOf(&v.frame.Room), width), ""}
	row := func(keys, label string) {
		lines = append(lines, helpRow(keys, label))
	}
	course := false
	for _, control := range v.Pilot.Controls() {
		course = course || control.Kind == sim.Drive && !v.Pilot.Releases
	}
	for _, hint := range v.Layout.Hints(v.Pilot.Controls(), false) {
		row(hint.Keys, hint.Label)
	}
	if v.frame.Turn != nil {
		row("1-9", "pick one of the choices under the board")
		row("←→, Enter", "mark one, and pick it")
	}
	if course {
		lines = append(lines, canvas.Dim.Wrap("One tap sets a course, which holds until the next.", width))
	}
	lines = append(lines, "")
	if len(v.frame.Room.Game.Legend) > 0 {
		row("?", "legend: what is on the board")
	}
	row("Enter", "chat (/help lists the commands)")
	row("PgUp, "+v.Layout.Label(v.HideChatPlace()), "read earlier chat, hide the chat")
	row("Tab", "scores")
	row(v.Layout.Label(ReadyPlace)+", "+v.Layout.Label(RoomPlace), "ready or rematch, sides and the room")
	row("Esc, Ctrl+C", "menu, leave the server")
	return canvas.Lines(lines...)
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
