package hud

import (
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// helpTable sets keys beside what they do.
func (v *View) helpTable(rows [][2]string, width int) string {
	keyCells := 13
	if v.Phone {
		keyCells = 6
	}
	var lines []string
	for _, row := range rows {
		keys := canvas.Hints(screen.Shorten(row[0], keyCells), "")
		lines = append(lines, canvas.Beside(keys, keyCells+1, canvas.Fold(row[1], width-keyCells-1)))
	}
	return canvas.Lines(lines...)
}

func (v *View) help(width int) string {
	var own [][2]string
	course, label := false, v.Layout.Label
	for _, control := range v.Pilot.Controls() {
		course = course || control.Kind == sim.Drive && !v.Pilot.Releases
	}
	for _, hint := range v.Layout.Hints(v.controls(), false) {
		own = append(own, [2]string{hint.Keys, hint.Label})
	}
	if v.frame.Turn != nil {
		own = append(own, [2]string{"1-9", "pick one of the choices under the board"}, [2]string{v.pairOr("←→", "h", "l"), "mark one, and pick it with Enter"})
	}
	lines := []string{canvas.Bright.Wrap(goalOf(&v.frame.Room), min(width, proseWidth)), ""}
	if len(own) > 0 {
		lines = append(lines, v.helpTable(own, width))
	}
	if course {
		lines = append(lines, canvas.Dim.Wrap("One tap sets a course, which holds until the next.", width))
	}
	if v.Phone && len(v.Pilot.Controls()) > 0 {
		lines = append(lines, canvas.Dim.Wrap(v.touchHelp(), min(width, proseWidth)))
	}
	var common [][2]string
	if len(v.frame.Room.Game.Legend) > 0 && !v.Phone {
		common = append(common, [2]string{"?", "legend: what is on the board"})
	}
	common = append(common, [2]string{"Enter", "chat (/help lists the commands)"})
	if v.Phone {
		common = append(common, [2]string{label(v.HideChatPlace()), "hide the chat"})
	} else {
		common = append(common, [2]string{"PgUp, " + label(v.HideChatPlace()), "read earlier chat, hide the chat"}, [2]string{"Tab", "scores"})
	}
	menu := [2]string{"Esc, Ctrl+C", "menu (also " + label(v.MenuPlace()) + "), leave the server"}
	if v.Phone {
		menu = [2]string{label(v.MenuPlace()), "menu: scores, earlier chat, the legend and leaving"}
	}
	common = append(common, [2]string{label(ReadyPlace) + ", " + label(RoomPlace), "ready or rematch, sides and the room"}, menu)
	return canvas.Lines(append(lines, "", v.helpTable(common, width))...)
}

func (v *View) touchHelp() string {
	steers, aims := false, false
	for _, control := range v.Pilot.Controls() {
		steers, aims = steers || control.Kind == sim.Drive || control.Kind == sim.Turn, aims || control.Kind == sim.Aim
	}
	switch {
	case steers && aims:
		return "Touch the floor to go there, a target or its arrow to fire, and yourself to stop."
	case steers:
		return "Touch the board to head that way."
	}
	return "Touch the board to fire."
}
