package maptest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/hovershell/hovershell/sim"
)

// No map is exactly even. These are the differences worth telling of: half of the
// average for a spawn, and 55 points to 45 for a side.
const spawnTolerance, sideTolerance = 0.5, 0.05

func (t trial) report(ctx context.Context, spawns []spawn) (string, error) {
	_, takesTurns := t.begin(0, 0).match.(sim.Asker)
	heading := fmt.Sprintf("\n%s, with %d %s bots for %d short rounds:\n", t.mode.Name, t.seats(), t.level, t.rounds)
	switch {
	case !t.contested():
		return "", nil
	case takesTurns:
		return fmt.Sprintf("\n%s is played in turns, so it is not tried.\n", t.mode.Name), nil
	case t.mode.Teams:
		points, err := playAll(ctx, t, (*bout).sidePoints)
		return heading + t.judgeSides(points), err
	case len(spawns) == 0:
		return fmt.Sprintf("\n%s has no fixed spawns to compare.\n", t.mode.Name), nil
	}
	lives, err := playAll(ctx, t, (*bout).firstLives)
	return heading + t.judgeSpawns(spawns, slices.Concat(lives...)), err
}

func (t trial) judgeSides(rounds [][3]int) string {
	var samples []sample
	var blue, red int
	for _, points := range rounds {
		b, r := points[sim.Blue], points[sim.Red]
		samples, blue, red = append(samples, sample{float64(b), float64(b + r)}), blue+b, red+r
	}
	unit := cmp.Or(t.mode.Objective, "points")
	// An interval from a handful of points would be far too narrow.
	if blue+red < minRounds {
		return fmt.Sprintf("  The bots scored only %d %s in all, which is too few to compare the sides.\n", blue+red, unit)
	}
	share := ratio(samples)
	verdict := [...]string{"Red is favoured.", "Neither side is clearly favoured.", "Blue is favoured."}[1+share.lean(0.5, sideTolerance, 1)]
	return fmt.Sprintf("  Blue has %d %s and red %d, so blue's share is %.0f%% ± %.0f.\n  %s\n",
		blue, unit, red, 100*share.value, math.Ceil(100*share.margin(1)), verdict)
}

func (t trial) judgeSpawns(spawns []spawn, lives []life) string {
	var all []sample
	for _, l := range lives {
		all = append(all, sample{float64(l.points), 1})
	}
	overall := ratio(all)
	par := overall.value
	if len(all) == 0 || par <= 0 {
		return "  The bots scored nothing in their first lives, so the spawns cannot be compared.\n"
	}
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  spawn\tcolumn,row\tstarts\tfirst life\tpoints in it\t")
	leaning := map[int][]string{}
	for _, s := range spawns {
		var points, seconds []sample
		for _, l := range lives {
			if l.from == s.at {
				points, seconds = append(points, sample{float64(l.points), 1}), append(seconds, sample{float64(l.ticks), float64(t.game.TickRate)})
			}
		}
		if len(points) == 0 {
			continue
		}
		mean := ratio(points)
		// A spawn that has hardly scored shows too little spread of its own.
		mean.stderr = max(mean.stderr, overall.stderr*math.Sqrt(float64(len(all))/float64(len(points))))
		lean := mean.lean(par, par*spawnTolerance, len(spawns))
		leaning[lean] = append(leaning[lean], string(s.mark))
		fmt.Fprintf(table, "  %c\t%s\t%d\t%.1f s\t%.2f ± %.2f\t%s\n",
			s.mark, s.place, len(points), ratio(seconds).value, mean.value, mean.margin(len(spawns)), [...]string{"weak", "", "favoured"}[1+lean])
	}
	_ = table.Flush() // it writes to memory
	fmt.Fprintf(&out, "  The average is %.2f. ", par)
	if len(leaning[1])+len(leaning[-1]) == 0 {
		return out.String() + "No spawn is clearly favoured or weak.\n"
	}
	list := func(lean int) string { return cmp.Or(strings.Join(leaning[lean], ", "), "none") }
	return out.String() + fmt.Sprintf("Favoured spawns: %s. Weak spawns: %s.\n", list(1), list(-1))
}
