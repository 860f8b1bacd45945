package chart

import (
	"fmt"
	"slices"

	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

var tableColumns = canvas.Columns{-2, 16, -3, -4}

// league sets the table beside the matches, if there is room for both.
func league(t *protocol.Tournament, chosen *protocol.Pairing, viewer string, width, rows int) string {
	const tableWidth, leastWidth = 32, 74
	if width < leastWidth {
		return fixtures(t, chosen, viewer, width, rows)
	}
	return canvas.Beside(Table(t, viewer, rows), tableWidth, fixtures(t, chosen, viewer, width-tableWidth, rows))
}

// Table shows the top of a league, and under it the viewer if they would be out of sight.
func Table(t *protocol.Tournament, viewer string, rows int) string {
	shown := slices.Clone(t.Entrants[:within(rows-1, len(t.Entrants)+1)])
	if own := slices.IndexFunc(t.Entrants, func(e *protocol.Entrant) bool { return e.Name == viewer }); own >= len(shown) && len(shown) > 0 {
		shown[len(shown)-1] = t.Entrants[own]
	}
	lines := []string{canvas.Dim.Text(tableColumns.Row("#", "name", "won", "lost"))}
	for _, e := range shown {
		tone := canvas.Plain
		switch {
		case e.Name == viewer:
			tone = canvas.Warm
		case e.Dropped:
			tone = canvas.Dim
		case e.Name == t.Winner:
			tone = canvas.Good
		}
		lines = append(lines, tone.Text(tableColumns.Row(e.Place, e.Name, e.Wins, e.Losses)))
	}
	return canvas.Lines(lines...)
}

func fixtures(t *protocol.Tournament, chosen *protocol.Pairing, viewer string, width, rows int) string {
	cells := (width - 8) / 2
	lines := []string{canvas.Dim.Text("stage")}
	first := window(slices.Index(t.Matches, chosen), len(t.Matches), rows-1)
	for i := first; i < min(len(t.Matches), first+rows-1); i++ {
		match, stage := t.Matches[i], ""
		if i == first || match.Stage != t.Matches[i-1].Stage {
			stage = fmt.Sprint(match.Stage)
		}
		here := match == chosen
		lines = append(lines, canvas.Dim.Text(canvas.Pad(stage, -3))+" "+marker(here)+
			contender(match, match.Players[0], viewer, here, cells)+styled(" v ", canvas.Dim, here)+contender(match, match.Players[1], viewer, here, cells))
	}
	return canvas.Lines(lines...)
}
