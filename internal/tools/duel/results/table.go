package results

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/sheet"
)

// mostCrossed keeps a contest's wins over each other from pushing its table off the screen.
const mostCrossed = 8

// Table puts the names last in each row, because a command can be long.
func (r *Report) Table() string {
	var out strings.Builder
	ranked, table := r.Ranked(), tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	row := func(place any, format string, args ...any) {
		if r.Plan.Contest {
			fmt.Fprint(table, place, "\t")
		}
		fmt.Fprintf(table, format+"\n", args...)
	}
	row("#", "WINS\tDRAWS\tLOSSES\tKILLS\tDEATHS\tSCORE\t95%% INTERVAL\tBOT")
	for _, p := range ranked {
		row(p.Place, "%d\t%d\t%d\t%d\t%d\t%.0f%%\t%.0f%% to %.0f%%\t%s",
			p.Wins, p.Draws, p.Losses, p.Kills, p.Deaths, 100*p.Score, 100*p.Interval[0], 100*p.Interval[1], p.Name)
	}
	if len(ranked) > 2 && (!r.Plan.Contest || len(ranked) <= mostCrossed) {
		r.crossTable(table, ranked)
	}
	fmt.Fprintf(table, "\n%s\n", r.Verdict())
	_ = table.Flush() // to memory
	for _, p := range r.Players {
		if p.Forfeits > 0 {
			fmt.Fprintf(&out, "%s forfeited %s.\n", p.Name, spec.Count(p.Forfeits, "round"))
		}
		if p.LateTicks > 0 {
			fmt.Fprintf(&out, "%s did not answer %s in time with Input.tick, so another run may differ.\n", p.Name, spec.Count(p.LateTicks, "tick"))
		}
	}
	return out.String()
}

// Verdict says what the intervals show of the first place.
func (r *Report) Verdict() string {
	ranked := r.Ranked()
	best := ranked[0]
	near := count(ranked[1:], func(p *Player) bool { return p.Interval[1] >= best.Interval[0] })
	switch {
	case len(ranked) == 2 && best.Interval[0] > 0.5:
		return fmt.Sprintf("The stronger is %s.", best.Name)
	case len(ranked) == 2:
		return "These rounds do not show which is stronger."
	case near == 0:
		return fmt.Sprintf("The strongest is %s.", best.Name)
	}
	return fmt.Sprintf("%d intervals overlap at the top, so more rounds could change who is first.", near+1)
}

func (r *Report) crossTable(table *tabwriter.Writer, ranked []*Player) {
	fmt.Fprint(table, "\nWINS OVER\t")
	for place := range ranked {
		fmt.Fprintf(table, "#%d\t", place+1)
	}
	fmt.Fprintln(table, "BOT")
	for place, p := range ranked {
		fmt.Fprintf(table, "#%d\t", place+1)
		for _, rival := range ranked {
			if rival == p {
				fmt.Fprint(table, "-\t")
			} else {
				fmt.Fprintf(table, "%d\t", p.Beat[slices.Index(r.Players, rival)])
			}
		}
		fmt.Fprintln(table, p.Name)
	}
}

// TableCSV has a row for each player, best first.
func (r *Report) TableCSV() string {
	var rows [][]any
	for _, p := range r.Ranked() {
		rows = append(rows, []any{p.Place, p.Name, p.Rounds, p.Wins, p.Draws, p.Losses, p.Forfeits, p.Points, p.Kills, p.Deaths, p.Score, p.Interval[0], p.Interval[1]})
	}
	return sheet.CSV(strings.Fields("place name rounds wins draws losses forfeits points kills deaths score low high"), rows)
}
