package memory

import (
	"log/slog"
	"math"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

func TestTheLeastLimitSetsTheDefaults(t *testing.T) {
	const none = math.MaxInt64
	for _, c := range []struct {
		cgroup, machine, goLimit int64
		source                   string
		players                  int
	}{
		{512 * megabyte, 8192 * megabyte, none, "the cgroup", 400},
		{512 * megabyte, 8192 * megabyte, 4096 * megabyte, "the cgroup", 400},
		{0, 480 * megabyte, none, "the machine", 280},
		{4096 * megabyte, 2048 * megabyte, none, "the machine", 800},
		{512 * megabyte, 8192 * megabyte, 120 * megabyte, "GOMEMLIMIT", 150},
		{megabyte, 0, none, "the cgroup", 20},
		{0, 0, none, "nothing", 800},
	} {
		plan := least(c.cgroup, c.machine, c.goLimit)
		if plan.Source != c.source || plan.Players() != c.players || plan.Heap() > c.goLimit {
			t.Errorf("%+v gives %+v, with %d players and a heap of %d", c, plan, plan.Players(), plan.Heap())
		}
	}
}

func TestTheGaugeSeesWhatIsKept(t *testing.T) {
	runtime.GC()
	before := inUse()
	kept := make([]byte, 64*megabyte)
	runtime.GC()
	if grown := inUse() - before; grown < 60*megabyte || grown > 80*megabyte {
		t.Errorf("64 MB count as %d", grown)
	}
	runtime.KeepAlive(kept)
}

func TestNewcomersGoFirstThenConnectionsAndThenPlayers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		var kept, measured, shed atomic.Int64 // the first two are in percent
		g := NewGauge(Plan{Bytes: 512 * megabyte}, slog.New(slog.NewTextHandler(&log, nil)))
		g.inUse = func() int64 { return g.plan.Heap() / 100 * measured.Load() }
		g.collect = func() { measured.Store(kept.Load()) }
		go g.Watch(t.Context(), func() int {
			shed.Add(1)
			kept.Add(-4)
			return 1
		})
		want := func(newcomer, connection string, steps int64) {
			t.Helper()
			time.Sleep(10 * time.Second)
			synctest.Wait()
			if a, b := refusal.Code(g.CheckNewcomer()), refusal.Code(g.CheckConnection()); a != newcomer || b != connection || shed.Load() != steps {
				t.Fatalf("at %d%% a newcomer gets %q and a connection %q, after %d steps of shedding", kept.Load(), a, b, shed.Load())
			}
		}
		grow := func(percent int64) {
			kept.Store(percent)
			g.collect()
		}
		grow(60)
		want("", "", 0)
		grow(70)
		want("server_full", "", 0)
		grow(80)
		want("server_full", "server_full", 0)
		grow(92)
		want("server_full", "server_full", 2)
		kept.Store(10) // with no collection of Go's own
		want("", "", 2)
		if text := log.String(); strings.Count(text, "memory is short") != 1 || !strings.Contains(text, "were closed") || !strings.Contains(text, "again") {
			t.Errorf("the log is\n%s", text)
		}
	})
}
