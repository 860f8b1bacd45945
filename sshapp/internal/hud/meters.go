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
		c.Write(rows.Min.X+1, rows.Max.Y-1-i, meterSpans(m)...)
	}
}

func meterSpans(m sim.Meter) []canvas.Span {
	return []canvas.Span{canvas.Plain.Span(m.Name), space, canvas.Accent.Span(strings.Repeat("■", m.Value)), canvas.Dim.Span(strings.Repeat("·", m.Max-m.Value))}
}

// drawTopMeters puts them in the top edge, with the clock after them. It reports whether there are any.
func (v *View) drawTopMeters(c canvas.Canvas, clock []canvas.Span) bool {
	box, spans := v.layout.box, []canvas.Span{space}
	for _, m := range v.shown.meters {
		if m.Name != "" {
			spans = append(append(spans, meterSpans(m)...), space)
		}
	}
	if len(spans) == 1 {
		return false
	}
	right := c.WriteRight(box.Max.X-1, box.Min.Y, clock...)
	c.Styled(image.Rect(box.Min.X+1, box.Min.Y, right, box.Min.Y+1), canvas.Render(spans...))
	return true
}
