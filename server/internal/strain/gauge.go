// Package strain tells from the rooms' ticks when a server has more than it can carry.
package strain

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// A server is late when most ticks of a window begin more than lateTick after they
	// are due. One pause, however long, makes few ticks late.
	window   = time.Second
	lateTick = 8 * time.Millisecond
	// calm is how long it stays so, since shedding load at once makes it look well.
	calm = 5 * time.Second
	// fewVisitors cannot be the cause, and turning the next away would not help.
	fewVisitors = 100
)

// A Gauge is safe for concurrent use.
type Gauge struct {
	Visitors func() int
	Log      *slog.Logger

	late atomic.Bool

	mu               sync.Mutex
	began, calmAt    time.Time
	ticks, lateTicks int
}

// Observe takes how late one tick began.
func (g *Gauge) Observe(late time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.ticks++
	if late > lateTick {
		g.lateTicks++
	}
	now := time.Now()
	if now.Sub(g.began) < window {
		return
	}
	if 2*g.lateTicks > g.ticks && g.ticks > 1 {
		g.noteLate(now)
	}
	g.began, g.ticks, g.lateTicks = now, 0, 0
}

func (g *Gauge) noteLate(now time.Time) {
	visitors := g.Visitors()
	if visitors <= fewVisitors {
		return
	}
	g.calmAt = now.Add(calm)
	if !g.late.Swap(true) {
		g.Log.Warn("ticks run late, so newcomers are told that the server is full", "visitors", visitors)
		time.AfterFunc(calm, g.relax)
	}
}

func (g *Gauge) relax() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if left := time.Until(g.calmAt); left > 0 {
		time.AfterFunc(left, g.relax)
		return
	}
	g.late.Store(false)
	g.Log.Info("newcomers are let in again")
}

// Late reports whether ticks have been running late.
func (g *Gauge) Late() bool { return g.late.Load() }
