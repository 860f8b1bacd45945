package bench_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"modernc.org/sqlite"

	"github.com/hovershell/hovershell/internal/tools/bench"
)

// unsynced is the variable that makes this program's server a baseline.
const unsynced = "BENCH_TEST_UNSYNCED"

func leaveCommitsUnsynced() {
	sqlite.RegisterConnectionHook(func(conn sqlite.ExecQuerierContext, dsn string) (err error) {
		if strings.Contains(dsn, "synchronous(FULL)") {
			_, err = conn.ExecContext(context.Background(), "PRAGMA synchronous = NORMAL", nil)
		}
		return err
	})
}

// BenchmarkDurableCommits compares the CPU of a whole server with that of one whose commits do not wait for the disk.
// They take turns, and the figures are medians. TMPDIR must be on the kind of disk that is of interest.
func BenchmarkDurableCommits(b *testing.B) {
	for _, players := range []string{"8", "96"} {
		b.Run(players+" players", func(b *testing.B) {
			cpu := func(baseline string) float64 {
				b.Setenv(unsynced, baseline)
				out, err := run(b, "--players", players, "--time", "15s", "--json")
				var report bench.Report
				if err == nil {
					err = json.Unmarshal([]byte(out), &report)
				}
				if err != nil {
					b.Fatal(err)
				}
				return report.Server.CPUPercent
			}
			var synced, baseline []float64
			for b.Loop() {
				synced, baseline = append(synced, cpu("")), append(baseline, cpu("yes"))
			}
			median := func(figures []float64) float64 { return slices.Sorted(slices.Values(figures))[len(figures)/2] }
			b.ReportMetric(median(synced), "cpu-%")
			b.ReportMetric(median(baseline), "baseline-cpu-%")
			b.ReportMetric(median(synced)/median(baseline), "times-baseline")
			b.ReportMetric(0, "ns/op")
		})
	}
}
