package request

import (
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/text/plot"
	"github.com/hovershell/hovershell/store"
)

const barWidth = 24

// charts draws those of one game in ASCII, since a command is not told what its terminal can show.
func charts(g store.GameStats) string {
	var text strings.Builder
	for _, trend := range stats.Trends(g, plot.ASCII) {
		fmt.Fprintf(&text, "\n%s %s: %s\n", g.Game, trend.Title, trend.Summary)
		for i, line := range trend.Line {
			text.WriteString(strings.TrimRight(trend.Scale[i]+line, " ") + "\n")
		}
		text.WriteString(strings.TrimRight(trend.Dates, " ") + "\n")
	}
	if weapons, most := stats.Weapons(g); len(weapons) > 0 {
		table := heading("WEAPON", "KILLS", "")
		for _, w := range weapons {
			table.add(w.Weapon, w.Kills, plot.ASCII.Bar(w.Kills, most, barWidth))
		}
		fmt.Fprintf(&text, "\n%s kills by weapon\n%s", g.Game, table.or(""))
	}
	if len(g.Rivals) > 0 {
		table := heading("RIVAL", "WON", "LOST", "DRAWN", "KILLS", "DEATHS")
		for _, r := range g.Rivals {
			table.add(r.Name, r.Wins, r.Losses, r.Draws, r.Kills, r.Deaths)
		}
		fmt.Fprintf(&text, "\n%s against each rival\n%s", g.Game, table.or(""))
	}
	return text.String()
}
