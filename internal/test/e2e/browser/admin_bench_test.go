package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/network"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/ranks"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

// noteDrawn sets drawnAfter to the milliseconds from the start of a load to the first frame that has the screen's data.
const noteDrawn = `new MutationObserver((_, observer) => {
	if (!document.querySelector('#now:not([hidden]) .tiles, #chart-weapons')) return;
	observer.disconnect();
	requestAnimationFrame(() => setTimeout(() => (globalThis.drawnAfter = performance.now())));
}).observe(document, {childList: true, subtree: true});`

// BenchmarkAdminPage loads the first screen and the charts in a phone-sized Chromium with no cache. The baseline is an empty database.
func BenchmarkAdminPage(b *testing.B) {
	baselines := map[string]float64{}
	for _, kills := range []int{0, 1_000_000} {
		server, newLink := startWithAdmin(b, tanks.Game(), snakes.Game())
		if kills > 0 {
			ranks.FillHistory(b, server.DB(), kills)
		}
		for _, screen := range []string{"now", "stats", "stats/365"} {
			b.Run(fmt.Sprintf("kills=%d/%s", kills, screen), func(b *testing.B) {
				p := browser.Open(b, newLink(), browser.Options{Phone: true, NoWebGL: true, Script: noteDrawn})
				p.Click("#sign-in")
				p.WaitVisible("#status")
				address := browser.Eval[string](p, "location.origin") + "/admin/#/" + screen
				browser.Call(p, network.SetCacheDisabled, network.SetCacheDisabledParams{CacheDisabled: true})
				var total, slowest float64
				for b.Loop() {
					p.Go("about:blank")
					p.Go(address)
					p.WaitFor("globalThis.drawnAfter")
					took := browser.Eval[float64](p, "drawnAfter")
					total, slowest = total+took, max(slowest, took)
				}
				mean := total / float64(b.N)
				if kills == 0 {
					baselines[screen] = mean
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(mean, "ms/load")
				b.ReportMetric(slowest, "ms/slowest")
				if baselines[screen] > 0 {
					b.ReportMetric(mean/baselines[screen], "times-empty")
				}
			})
		}
		server.Stop()
	}
}
