package stats

import (
	"cmp"
	"context"
	"slices"
	"time"
)

// A Connection is a visit, as admins see it.
type Connection struct {
	Name      string    `json:"name"`
	Guest     bool      `json:"guest"`
	Bot       bool      `json:"bot"`
	Via       string    `json:"via"`
	Address   string    `json:"address"`
	Room      string    `json:"room"`
	LatencyMS int64     `json:"latency_ms"`
	Since     time.Time `json:"since"`
	BytesSent int64     `json:"bytes_sent"`
	// Node is the edge that has it, in a cluster.
	Node string `json:"node,omitempty"`
}

// A Census has addresses in it, so it is for admins only.
type Census struct {
	// Connections is in order of name, and never nil.
	Connections []Connection
	// BytesSent counts from the start of each process that answered.
	BytesSent int64
	// Nodes is empty on a single server.
	Nodes []Node
}

// Census lists every visit and every node. It may wait a second for a node.
func (r Reporter) Census(ctx context.Context) Census {
	census := r.Nodes.Census(ctx, r)
	slices.SortFunc(census.Connections, func(a, b Connection) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.Since.Compare(b.Since))
	})
	return census
}

// CensusHere is this process's part of a census, in no order.
func (r Reporter) CensusHere() Census {
	census := Census{Connections: []Connection{}, BytesSent: r.BytesSent()}
	for _, p := range r.People.Everyone() {
		person := p.Person()
		where, _ := p.Room()
		census.Connections = append(census.Connections, Connection{
			Name: person.Name, Guest: person.Guest(), Bot: person.Bot, Via: person.Via,
			Address: p.Arrival().Addr.Unmap().String(), Room: where.Name, LatencyMS: p.Latency().Milliseconds(),
			Since: p.Began.UTC().Truncate(time.Second), BytesSent: p.BytesSent.Load(),
		})
	}
	return census
}
