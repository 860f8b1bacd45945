package health

import (
	"cmp"
	"context"
	"runtime/metrics"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
)

// An Overview is the health of a server as its admins see it. It names private rooms.
// The status, the start and the memory are of the process that answers, and the rest is of the whole server.
type Overview struct {
	report
	Started     time.Time `json:"started"`
	MemoryBytes uint64    `json:"memory_bytes"`
	// Full says why newcomers are refused, if they are.
	Full        string `json:"full,omitempty"`
	Connections int    `json:"connections"`
	BytesSent   int64  `json:"bytes_sent"`
	// Rooms has the fullest first.
	Rooms   []Room `json:"rooms"`
	Cluster []Node `json:"cluster"`
}

// A Room is one that is open.
type Room struct {
	Name     string `json:"name"`
	Game     string `json:"game"`
	Mode     string `json:"mode"`
	Players  int    `json:"players"`
	Watchers int    `json:"watchers"`
	// TickMicros is how long a tick takes, and LateMicros how late it begins.
	TickMicros int64  `json:"tick_us"`
	LateMicros int64  `json:"late_us"`
	Node       string `json:"node,omitempty"`
}

// A Node is one machine of a cluster.
type Node struct {
	Name        string `json:"name"`
	Role        string `json:"role"`
	Region      string `json:"region"`
	Version     string `json:"version"`
	State       string `json:"state"`
	Connections int    `json:"connections"`
	Rooms       int    `json:"rooms"`
}

// Survey takes an overview. It may wait a second for a node.
func Survey(ctx context.Context, a *arcade.Arcade) Overview {
	census := a.Reports.Census(ctx)
	o := Overview{
		report: check(a), Started: a.Started.UTC().Truncate(time.Second), MemoryBytes: memoryInUse(),
		Connections: len(census.Connections), BytesSent: census.BytesSent, Rooms: []Room{}, Cluster: []Node{},
	}
	if err := a.CheckLoad(); err != nil {
		o.Full = err.Error()
	}
	for _, r := range a.Hub.Rooms() {
		o.Rooms = append(o.Rooms, Room{r.Name, r.Game.Name, r.Mode.Name, r.Players, r.Watchers, r.TickTook.Microseconds(), r.TickLate.Microseconds(), r.Node})
	}
	slices.SortFunc(o.Rooms, func(a, b Room) int { return cmp.Or(b.Players-a.Players, cmp.Compare(a.Name, b.Name)) })
	for _, n := range census.Nodes {
		o.Cluster = append(o.Cluster, Node{n.Name, n.Role, n.Region, n.Version, n.State, n.Connections, n.Rooms})
	}
	return o
}

// memoryInUse is what Go holds and has not given back.
func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
