package hud

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A lesson is what a tutorial asks of the player now, as the game worded it.
type lesson struct {
	text     string
	releases bool
}

func (v *View) lesson() lesson {
	if info := &v.frame.Room; !info.Mode.Tutorial || info.Phase != room.Playing {
		return lesson{}
	}
	return lesson{v.frame.Sides[sim.NoTeam].Status, v.Pilot.Releases}
}

// withKeys puts the player's own keys in the place of each "{label}".
func (v *View) withKeys(text string) string {
	controls := v.controls()
	for _, hint := range v.Layout.Hints(controls, true) {
		keys := cmp.Or(hint.Keys, "a key that you choose in Settings")
		if v.Mouse && slices.ContainsFunc(controls, func(c sim.Control) bool { return c.Label == hint.Label && c.Kind == sim.Aim }) {
			keys = "the mouse or " + keys
		}
		text = strings.ReplaceAll(text, "{"+hint.Label+"}", keys)
	}
	return text
}

// courseNote tells someone who is learning to drive that this terminal does not hold keys.
func (v *View) courseNote(l lesson) string {
	drives, stop := false, ""
	for _, c := range v.Pilot.Controls() {
		if c.Kind == sim.Drive && c.Direction == (sim.Direction{}) {
			stop = " {" + c.Label + "} stops."
		}
		drives = drives || c.Kind == sim.Drive && strings.Contains(l.text, "{"+c.Label+"}")
	}
	if !drives || l.releases {
		return ""
	}
	return "One tap sets a course, which holds." + stop
}

func (v *View) lessonLines(l lesson) (lines []string) {
	if l.text == "" {
		return nil
	}
	for i, text := range [...]string{l.text, v.courseNote(l)} {
		for rest := v.withKeys(text); rest != ""; {
			var line string
			line, rest = screen.CutLine(rest, v.look.Fitting(rest, v.layout.stage().Dx()-2))
			lines = append(lines, [...]func(string) string{canvas.Warm.Strong, canvas.Plain.Text}[i](line))
		}
	}
	return lines
}

// drawLesson fills the rows that a question would have.
func (v *View) drawLesson(c canvas.Canvas) {
	lines, stage := v.lessonLines(v.shown.lesson), v.layout.stage()
	if len(lines) == 0 {
		return
	}
	area := image.Rect(stage.Min.X, min(v.layout.shown.Max.Y, stage.Max.Y-len(lines)-1), stage.Max.X, stage.Max.Y)
	panel := c.Clear(area, canvas.Panel)
	panel.Rule(area.Min.X, area.Max.X, area.Min.Y)
	panel.Styled(image.Rect(area.Min.X+1, area.Min.Y+1, area.Max.X, area.Max.Y), canvas.Lines(lines...))
}

// OffersMatch reports whether a seat's player has ended a tutorial, so that Enter leads to a quick match.
func OffersMatch(frame *room.Frame, seat sim.Seat) bool {
	return frame != nil && frame.Room.Mode.Tutorial && frame.Room.Phase == room.Results && seat != sim.Nobody
}

// drawTutorialEnd reports whether it has taken the place of the results.
func (v *View) drawTutorialEnd(c canvas.Canvas) bool {
	if !OffersMatch(v.frame, v.seat) || v.Overlay != NoOverlay {
		return false
	}
	last := canvas.Bright.Wrap(v.withKeys(v.frame.Sides[sim.NoTeam].Status), min(v.dialogWidth(), proseWidth))
	hints := canvas.Hints("Enter", "play a match", v.Layout.Label(ReadyPlace), "practise again", v.escKey(), "menu")
	v.showDialog(c, "The practice is over", canvas.Lines("", last, "", hints))
	return true
}
