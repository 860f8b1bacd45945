package scene

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
)

// BenchmarkFrame reports the script time of a frame with eight tanks fighting,
// for the 3D view and, as its baseline, the 2D view of the same frames.
func BenchmarkFrame(b *testing.B) {
	const frames = 600
	page := openReplay(b, record(0, 0, 500), browser.Options{Width: 640, Height: 400})
	times := map[string][]float64{}
	for b.Loop() {
		for _, view := range []string{"3d", "2d"} {
			browser.Eval[any](page, fmt.Sprintf("globalThis.replay = new Replay({ view: %q }).skipTo(60), replay.play(30)", view))
			for range frames / 50 {
				times[view] = append(times[view], browser.Eval[[]float64](page, "replay.play(50)")...)
			}
			browser.Eval[any](page, "replay.view.destroy()")
		}
	}
	b.ReportMetric(0, "ns/op")
	for view, list := range times {
		slices.Sort(list)
		b.ReportMetric(mean(list), view+"-ms/frame")
		b.ReportMetric(list[len(list)*95/100], view+"-p95-ms")
	}
	b.ReportMetric(mean(times["3d"])/mean(times["2d"]), "3d/2d")
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}
