package duel

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/tools/duel/results"
)

func (d *duel) print(out io.Writer, took time.Duration) (err error) {
	report := results.NewReport(d.plan, d.matches, d.Replays)
	switch {
	case d.JSON:
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(report)
	case d.CSV:
		_, err = io.WriteString(out, report.MatchesCSV())
	default:
		_, err = fmt.Fprintf(out, "%s\n\n%s%s", d.headline(took), report.Table(), d.describeReplays(report))
	}
	return err
}

func (d *duel) headline(took time.Duration) string {
	line := fmt.Sprintf("%s %s, seed %d: %s", d.plan.Game, d.plan.Mode, d.Seed, spec.Count(len(d.matches), "round"))
	if d.resumed > 0 {
		return fmt.Sprintf("%s, %d of them from an earlier run", line, d.resumed)
	}
	return fmt.Sprintf("%s in %v, %.0f times real time", line, took.Round(10*time.Millisecond), d.played.Seconds()/took.Seconds())
}
