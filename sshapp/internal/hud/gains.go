package hud

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// gains says what the round added to the player's progress, in the rows that the rest of the results leave.
func (v *View) gains(own, rowsTaken int) []string {
	rows := v.DialogRows() - rowsTaken
	if v.layout.compact { // where they scroll
		rows = max(rows, 8)
	}
	if own < 0 || rows < 1 {
		return nil
	}
	var gained, hints []string
	for _, line := range v.frame.Stakes[own].Gains.Lines(v.frame.Room.Game, v.frame.Room.Mode.Name) {
		if !line.Gained() {
			hints = append(hints, canvas.Accent.Text(line.Text))
		} else {
			gained = append(gained, canvas.Good.Text("★ "+line.Text))
		}
	}
	if panel := v.frame.Panel; panel != nil && panel.Bots.Level() != "" {
		hints = append(hints, canvas.Dim.Text("Next bots: "+panel.Bots.String()+". Choose in the menu."))
	}
	var advice []string
	if len(gained) > 0 && v.frame.Result.Standings[own].ID < 0 {
		advice = strings.Split(canvas.Warm.Wrap(v.GuestAdvice, min(v.dialogWidth(), proseWidth)), "\n")
	}
	if fit := max(1, rows-len(advice)); len(gained) > fit {
		gained = append(gained[:fit-1], canvas.Good.Text(fmt.Sprintf("★ %d more: type /goals to see them", len(gained)-fit+1)))
	}
	lines := slices.Concat(gained, advice, hints)
	return lines[:min(len(lines), rows)]
}
