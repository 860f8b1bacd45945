package hud

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

const onlyOwnName, noNames = 0, -1

// drawStrip is the sidebar of a narrow window: the score, in rows under the board. Names
// are shortened until all fits, and at last only the seats' numbers are left.
func (v *View) drawStrip(c canvas.Canvas) {
	area := v.layout.sidebar
	area.Min.X++
	var text string
	for _, nameCells := range [...]int{16, 8, 5, onlyOwnName, noNames} {
		text = canvas.Fold(strings.Join(slices.Concat(v.stripHeading(), v.stripScores(nameCells)), "  "), area.Dx())
		if canvas.Height(text) <= area.Dy() {
			break
		}
	}
	c.Styled(area, text)
	c.TapKey(area, "Tab")
}

func (v *View) stripHeading() (items []string) {
	frame, mode := v.frame, &v.frame.Room.Mode
	switch {
	case mode.Cooperative:
		points := frame.TeamPoints[sim.NoTeam]
		items = append(items, canvas.Render(canvas.Bright.Bold(strconv.Itoa(points)), space, canvas.Dim.Span(spec.Unit(points, mode.Objective))))
	case mode.Teams:
		items = append(items, canvas.Render(teamScore(frame)...))
	}
	if ghost := v.shown.sidebar.ghost; ghost.gap != "" {
		items = append(items, canvas.Render(canvas.Dim.Span(ghostMark+" "), ghost.tone().Bold(ghost.gap)))
	}
	for _, team := range mode.Sides() {
		if status := frame.Sides[team].Status; status != "" && !mode.Tutorial {
			items = append(items, canvas.Render(canvas.SeatTone(sim.Nobody, team).Bold(status)))
		}
	}
	return items
}

// stripScores begins with the player whom the window follows, since the last may not fit.
func (v *View) stripScores(nameCells int) (items []string) {
	if v.frame.Room.Mode.Solo() {
		return nil
	}
	own := v.shown.sidebar.own
	for _, seat := range v.standings() {
		player := &v.frame.Players[seat]
		name := nameOf(player.Party)
		name.Text, name.Bold = strconv.Itoa(int(seat))+":", seat == own
		if nameCells > 0 || seat == own && nameCells == onlyOwnName {
			name.Text = strconv.Itoa(int(seat)) + " " + screen.Shorten(player.Name, max(nameCells, 5)) + stateOf(player) + " "
		}
		item := canvas.Render(name, canvas.Bright.Bold(strconv.Itoa(v.frame.Scores[seat].Points)))
		if seat == own {
			items = slices.Insert(items, 0, canvas.Bright.Strong("►")+item)
		} else {
			items = append(items, item)
		}
	}
	return items
}

// drawKeys lists the keys in rows that the chat leaves free, where no sidebar has room for them.
func (v *View) drawKeys(c canvas.Canvas, area image.Rectangle) {
	c.Styled(area, canvas.Fold(hintLine(v.compactHints()), area.Dx()))
}
