// Package memory finds how much memory the process may have, divides that, and tells when it runs short.
package memory

import (
	"math"
	"os"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	megabyte = 1 << 20
	// heapPercent leaves the rest for what Go does not count: SQLite, the program, and the kernel's socket buffers.
	heapPercent = 60
	// machinePercent leaves the rest for the system.
	machinePercent = 75
)

// A Plan is the memory that the process may have. Its methods give the limits that follow.
type Plan struct {
	Bytes int64
	// Source says where the figure is from.
	Source string
}

// Find returns the least of the limits that there are.
func Find() Plan {
	// Each is zero on a system that has no such limit, or does not tell.
	cgroup, _ := memlimit.FromCgroup()
	machine, _ := memlimit.FromSystem()
	return least(int64(min(cgroup, math.MaxInt64)), int64(machine), debug.SetMemoryLimit(-1))
}

func least(cgroup, machine, goLimit int64) Plan {
	const plenty = 1 << 40
	plan := Plan{plenty, "nothing"}
	for _, other := range []Plan{
		{machine / 100 * machinePercent, "the machine"},
		{cgroup, "the cgroup"},
		{min(goLimit, plenty) * 100 / heapPercent, "GOMEMLIMIT"},
	} {
		if other.Bytes > 0 && other.Bytes < plan.Bytes {
			plan = other
		}
	}
	return plan
}

// Heap is the most for all that Go manages.
func (p Plan) Heap() int64 { return p.Bytes * heapPercent / 100 }

// LimitHeap makes Go collect garbage as often as it must to stay within Heap. Unless the host has set
// GOGC, it also collects twice as often as usual: play makes little garbage, and large answers
// would otherwise count double. These are settings of the whole process.
func (p Plan) LimitHeap() {
	debug.SetMemoryLimit(p.Heap())
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
}

// Players is the default of --max-players. Beyond 800, the processor is the limit.
func (p Plan) Players() int { return int(min(max(p.Bytes*80/(1024*megabyte), 2), 80)) * 10 }

// Connections bounds those of every kind, which are more than the players'.
func (p Plan) Connections(players int) int { return max(int(p.Bytes/megabyte), players*3/2, 64) }

// HTTPSockets bounds the connections of HTTP servers.
func (p Plan) HTTPSockets() int { return int(min(max(p.Bytes/megabyte, 128), 4096)) }

// WriteBuffer is what the kernel is asked to hold for a socket that is not read.
func (p Plan) WriteBuffer() int { return int(min(max(p.Bytes>>14, 32<<10), 128<<10)) }

// Answers is for the replays that are open, and large answers that wait to be read. The largest replay fits.
func (p Plan) Answers() int64 { return max(p.Bytes/8, 24*megabyte) }

// Recordings is for long rounds that are being recorded.
func (p Plan) Recordings() int64 { return p.Bytes / 8 }
