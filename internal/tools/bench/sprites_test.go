package bench_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/tools/bench"
)

// BenchmarkSprites compares the CPU of a whole server whose players have sprites with that of one
// whose players have cells. They take turns, and the figures are medians.
func BenchmarkSprites(b *testing.B) {
	for name, flags := range map[string][]string{
		"a room at 80x24":   {"--players", "8"},
		"a room at 200x55":  {"--players", "8", "--columns", "200", "--rows", "55"},
		"12 rooms at 80x24": {"--players", "96"},
	} {
		b.Run(name, func(b *testing.B) {
			measure := func(more ...string) bench.Figures {
				out, err := run(b, slices.Concat(flags, more, []string{"--time", "10s", "--json"})...)
				var report bench.Report
				if err == nil {
					err = json.Unmarshal([]byte(out), &report)
				}
				if err != nil {
					b.Fatal(err)
				}
				return report.Server
			}
			var cells, sprites, bytes []float64
			for b.Loop() {
				figures := measure("--sprites")
				cells, sprites, bytes = append(cells, measure().CPUPercent), append(sprites, figures.CPUPercent), append(bytes, figures.BytesATick)
			}
			median := func(figures []float64) float64 { return slices.Sorted(slices.Values(figures))[len(figures)/2] }
			b.ReportMetric(median(sprites), "cpu-%")
			b.ReportMetric(median(sprites)/median(cells), "times-cells")
			b.ReportMetric(median(bytes), "bytes/tick")
			b.ReportMetric(0, "ns/op")
		})
	}
}
