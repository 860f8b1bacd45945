package pages

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/text/plot"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/store"
)

// drawCharts sets a game's four charts two by two, or for a narrow window one under another.
func drawCharts(g store.GameStats, style plot.Style, narrow bool) string {
	var trends, counts []string
	for _, trend := range stats.Trends(g, style) {
		rows := []string{canvas.Accent.Strong(trend.Title) + " " + trend.Summary}
		for i, line := range trend.Line {
			rows = append(rows, canvas.Dim.Text(trend.Scale[i])+canvas.Warm.Text(line))
		}
		trends = append(trends, canvas.Lines(append(rows, canvas.Dim.Text(trend.Dates))...))
	}
	if len(g.RatingHistory) == 0 {
		trends = append([]string{canvas.Lines(canvas.Accent.Strong("rating"), canvas.Dim.Text("No rated rounds yet."))}, trends...)
	}
	if len(g.Weapons) > 0 {
		counts = append(counts, drawWeapons(g, style))
	}
	counts = append(counts, drawRivals(g.Rivals))
	if narrow {
		return strings.Join(append(trends, counts...), "\n\n")
	}
	return canvas.Lines(sideBySide(trends), "", sideBySide(counts))
}

func sideBySide(charts []string) string {
	for i, chart := range charts {
		charts[i] = canvas.Indent(2, canvas.Fit(chart, stats.TrendWidth, canvas.Height(chart)))
	}
	return lipgloss.JoinHorizontal(lipgloss.Top, charts...)
}

func drawWeapons(g store.GameStats, style plot.Style) string {
	rows, columns := []string{canvas.Accent.Strong("kills by weapon")}, canvas.Columns{12, -6}
	weapons, most := stats.Weapons(g)
	for _, w := range weapons {
		rows = append(rows, columns.Row(w.Weapon, w.Kills)+" "+canvas.Warm.Text(style.Bar(w.Kills, most, stats.TrendWidth-20)))
	}
	return canvas.Lines(rows...)
}

func drawRivals(rivals []store.Rivalry) string {
	if len(rivals) == 0 {
		return canvas.Lines(canvas.Accent.Strong("rivals"), canvas.Dim.Text("No rounds against others yet."))
	}
	const nameWidth, barWidth = 16, 8
	rows := []string{canvas.Accent.Strong(canvas.Pad("rivals", nameWidth)) + canvas.Dim.Text(canvas.Pad("won-lost-drawn", nameWidth-stats.TrendWidth))}
	for _, r := range rivals {
		// The parts differ in shape as well as in colour.
		rounds := r.Wins + r.Losses + r.Draws
		won, notLost := (barWidth*r.Wins+rounds/2)/rounds, (barWidth*(r.Wins+r.Draws)+rounds/2)/rounds
		bar := canvas.Good.Text(strings.Repeat("█", won)) + canvas.Dim.Text(strings.Repeat("=", notLost-won)) + canvas.Bad.Text(strings.Repeat("─", barWidth-notLost))
		record := fmt.Sprintf("%d-%d-%d", r.Wins, r.Losses, r.Draws)
		// A long record takes its room from the name.
		recordWidth := max(len(record)+1, stats.TrendWidth-nameWidth-barWidth-1)
		rows = append(rows, canvas.Pad(r.Name, stats.TrendWidth-recordWidth-barWidth-1)+" "+bar+canvas.Pad(record, -recordWidth))
	}
	return canvas.Lines(rows...)
}
