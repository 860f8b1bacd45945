package duel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
)

// String puts the names last in each row, because a command can be long.
func (r *report) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s %s, seed %d: %s in %v, %.0f times real time\n\n",
		r.Game, r.Mode, r.Seed, spec.Count(r.Rounds, "round"), r.took.Round(10*time.Millisecond), r.played.Seconds()/r.took.Seconds())
	ranked := slices.SortedStableFunc(slices.Values(r.Players), func(a, b *player) int { return cmp.Compare(b.Score, a.Score) })
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "WINS\tDRAWS\tLOSSES\tKILLS\tDEATHS\tSCORE\t95% INTERVAL\tBOT")
	for _, p := range ranked {
		fmt.Fprintf(table, "%d\t%d\t%d\t%d\t%d\t%.0f%%\t%.0f%% to %.0f%%\t%s\n",
			p.Wins, p.Draws, p.Losses, p.Kills, p.Deaths, 100*p.Score, 100*p.Interval[0], 100*p.Interval[1], p.Name)
	}
	switch {
	case len(ranked) > 2:
		r.crossTable(table, ranked)
	case ranked[0].Interval[0] > 0.5:
		fmt.Fprintf(table, "\nThe stronger is %s.\n", ranked[0].Name)
	default:
		fmt.Fprintln(table, "\nThese rounds do not show which is stronger.")
	}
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

func (r *report) crossTable(table *tabwriter.Writer, ranked []*player) {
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
