package memory

import (
	"context"
	"log/slog"
	"runtime"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

// The levels, in percent of the heap's limit. What is in use leaves out garbage, for which the rest is needed.
const (
	noNewcomers   = 65
	noConnections = 75
	shedding      = 85
)

const checkEvery = time.Second

// A Gauge tells when memory runs short. It is safe for concurrent use.
type Gauge struct {
	plan Plan
	log  *slog.Logger
	// inUse is as of the last collection of garbage.
	inUse   func() int64
	collect func()
	// doubted says that a refusal has rested on that since the last check.
	doubted atomic.Bool
}

// NewGauge returns one for this process.
func NewGauge(plan Plan, log *slog.Logger) *Gauge {
	return &Gauge{plan: plan, log: log, inUse: inUse, collect: runtime.GC}
}

func inUse() (bytes int64) {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"},
		{Name: "/memory/classes/metadata/other:bytes"}, {Name: "/memory/classes/other:bytes"},
	}
	metrics.Read(samples)
	for _, sample := range samples {
		bytes += int64(sample.Value.Uint64())
	}
	return bytes
}

func (g *Gauge) over(level int64) bool { return g.inUse() > g.plan.Heap()/100*level }

func (g *Gauge) check(level int64) error {
	if !g.over(level) {
		return nil
	}
	g.doubted.Store(true)
	return refusal.New("server_full", "The server is full: it has no memory for more players. Try again in a few minutes.")
}

// CheckNewcomer refuses with the code "server_full" when what is left is needed for those who are here.
func (g *Gauge) CheckNewcomer() error { return g.check(noNewcomers) }

// CheckConnection does so later, for connections that may be commands or players who return to a seat.
func (g *Gauge) CheckConnection() error { return g.check(noConnections) }

// Watch logs each shortage until the context ends. If memory still grows, it calls shed, unless that is nil.
func (g *Gauge) Watch(ctx context.Context, shed func() (closed int)) {
	ticker := time.NewTicker(checkEvery)
	defer ticker.Stop()
	for short := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		// A server that has emptied makes no garbage, and so would go on looking full.
		if g.doubted.Swap(false) || shed != nil && g.over(shedding) {
			g.collect()
		}
		wasShort := short
		short = g.over(noNewcomers)
		if short && !wasShort {
			g.log.Warn("memory is short, so newcomers are told that the server is full", "used_mb", g.inUse()/megabyte, "memory_mb", g.plan.Bytes/megabyte)
		} else if wasShort && !short {
			g.log.Info("there is memory for newcomers again")
		}
		if shed != nil && g.over(shedding) {
			if closed := shed(); closed > 0 {
				g.log.Warn("memory has run out, so connections were closed", "count", closed)
			}
		}
	}
}
