package stats

import (
	"context"

	"github.com/hovershell/hovershell/internal/play/room"
)

// Nodes are the processes that a server is made of. An implementation may also be a Prometheus collector.
type Nodes interface {
	// Census adds up the [Reporter.CensusHere] of each.
	Census(ctx context.Context, here Reporter) Census
	// Health says whether this process can do its own job, given the health of the store.
	Health(storeFault error) Health
	// RunsHere reports whether this process runs a room.
	RunsHere(room.Info) bool
}

// A Node is one machine of a cluster, as admins see it.
type Node struct {
	// ID is new at each start.
	ID, Name, Region, Version string
	// Role is its --role, and says if it is the home.
	Role string
	// State is "ok", "stopping" or "silent". The connections of a silent one are not listed.
	State              string
	Connections, Rooms int
}

// Health is that of one process.
type Health struct {
	// Fault is nil while it can do its own job.
	Fault    error
	Warnings []string
	Place
}

// A Place is that of a process in a cluster, and is zero on a single server.
type Place struct {
	Node   string `json:"node,omitempty"`
	Role   string `json:"role,omitempty"`
	Region string `json:"region,omitempty"`
	Home   bool   `json:"home,omitempty"`
	// Nodes counts the live ones that it hears, itself included.
	Nodes int `json:"nodes,omitempty"`
}

// OneProcess is the [Nodes] of a single server.
type OneProcess struct{}

// Census is this process's.
func (OneProcess) Census(_ context.Context, here Reporter) Census { return here.CensusHere() }

// Health is the store's.
func (OneProcess) Health(storeFault error) Health { return Health{Fault: storeFault} }

// RunsHere is true of every room.
func (OneProcess) RunsHere(room.Info) bool { return true }
