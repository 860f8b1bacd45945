package hud

import (
	"image"
	"strings"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// meters are the player's own, counted in cells.
type meters [len(sim.Score{}.Meters)]sim.Meter

func (v *View) meters() (shown meters) {
	const mostCells, roughCells = 8, 4
	if !v.metered {
		return shown
	}
	for i, m := range &v.frame.Scores[v.seat].Meters {
		if m.Max > mostCells {
			m.Value, m.Max = m.Value*roughCells/m.Max, roughCells
		}
		shown[i] = sim.Meter{Name: m.Name, Value: max(min(m.Value, m.Max), 0), Max: max(m.Max, 0)}
	}
	return shown
}

// meterRows are the last of the sidebar, next to the health.
func (v *View) meterRows() image.Rectangle {
	rows := v.layout.sidebar
	rows.Min.Y = rows.Max.Y
	if v.metered {
		rows.Min.Y -= len(meters{})
	}
	return rows
}

func (v *View) drawMeters(c canvas.Canvas) {
	rows := v.meterRows()
	for i, m := range v.shown.meters {
		if m.Name == "" {
			continue
		}
		y := rows.Max.Y - 1 - i
		x := c.Write(rows.Min.X+1, y, canvas.Plain.Span(m.Name), space)
		c.Write(x, y, canvas.Accent.Span(strings.Repeat("■", m.Value)), canvas.Dim.Span(strings.Repeat("·", m.Max-m.Value)))
	}
}
