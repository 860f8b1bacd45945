package metrics

import (
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/hovershell/hovershell/internal/arcade"
)

// Ticks gathers how long rooms' ticks take, and how late they begin.
type Ticks struct{ late, took prometheus.Histogram }

// NewTicks returns empty histograms.
func NewTicks() *Ticks {
	histogram := func(name, help string, least time.Duration) prometheus.Histogram {
		return prometheus.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(least.Seconds(), 2, 12)})
	}
	return &Ticks{
		late: histogram("hovershell_tick_lateness_seconds", "How long after it was due a room's tick began.", 250*time.Microsecond),
		took: histogram("hovershell_tick_duration_seconds", "How long a room's tick took.", 25*time.Microsecond),
	}
}

// Observe is for [engine.Config.OnTick].
func (t *Ticks) Observe(late, took time.Duration) {
	t.late.Observe(late.Seconds())
	t.took.Observe(took.Seconds())
}

// Handler serves /metrics and /debug/pprof/.
func Handler(a *arcade.Arcade, ticks *Ticks, version string) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		ticks.late, ticks.took, populationCollector{a, version},
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	if nodes, hasMetrics := a.Peers.Nodes.(prometheus.Collector); hasMetrics {
		registry.MustRegister(nodes)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	mux.Handle("GET /{$}", http.RedirectHandler("/metrics", http.StatusTemporaryRedirect))
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}
