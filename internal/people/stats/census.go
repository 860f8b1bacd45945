package stats

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
)

const (
	censusTopic = "census"
	censusTime  = time.Second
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

// A Node is one machine of a cluster, as admins see it.
type Node struct {
	cluster.Peer
	Connections, Open int // Open counts rooms
	BytesSent         int64
	// Silent is set if it did not answer, so that its connections are not listed.
	Silent bool
}

// Role is the node's --role, and says if it is the home.
func (n Node) Role() string {
	if n.Home {
		return n.Peer.Role() + ", home"
	}
	return n.Peer.Role()
}

// State is "ok", "stopping" or "silent".
func (n Node) State() string {
	switch {
	case n.Silent:
		return "silent"
	case n.Stopping:
		return "stopping"
	}
	return "ok"
}

// A Census has addresses in it, so it is for admins only.
type Census struct {
	// Connections is in order of name, and never nil.
	Connections []Connection
	// Nodes is empty on a single server.
	Nodes []Node
}

// A tally is one node's part of a census.
type tally struct {
	Connections []Connection
	BytesSent   int64
}

// Serve answers the censuses that any node takes.
func (r Reporter) Serve(bytesSent func() int64) error {
	return cluster.Serve(r.Cluster, censusTopic, func(context.Context, struct{}) (tally, error) {
		return tally{r.connectionsHere(), bytesSent()}, nil
	})
}

// Census lists every visit and every node. It may wait a second for a node.
func (r Reporter) Census(ctx context.Context) Census {
	census := Census{Connections: []Connection{}}
	if r.Cluster == nil {
		census.Connections = append(census.Connections, r.connectionsHere()...)
	} else {
		r.askNodes(ctx, &census)
	}
	slices.SortFunc(census.Connections, func(a, b Connection) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.Since.Compare(b.Since))
	})
	return census
}

func (r Reporter) askNodes(ctx context.Context, census *Census) {
	ctx, cancel := context.WithTimeout(ctx, censusTime)
	defer cancel()
	peers, open := r.Cluster.Peers(), map[string]int{}
	for _, info := range r.Hub.Rooms() {
		open[info.Node]++
	}
	census.Nodes = make([]Node, len(peers))
	var asking sync.WaitGroup
	var adding sync.Mutex
	for i, peer := range peers {
		asking.Go(func() {
			t, err := cluster.Call[struct{}, tally](ctx, r.Cluster, peer.ID, censusTopic, struct{}{})
			census.Nodes[i] = Node{peer, len(t.Connections), open[peer.Name], t.BytesSent, err != nil}
			adding.Lock()
			defer adding.Unlock()
			for _, c := range t.Connections {
				c.Node = peer.Name
				census.Connections = append(census.Connections, c)
			}
		})
	}
	asking.Wait()
}

func (r Reporter) connectionsHere() (connections []Connection) {
	for _, p := range r.People.Everyone() {
		person := p.Person()
		where, _ := p.Room()
		connections = append(connections, Connection{
			Name: person.Name, Guest: person.Guest(), Bot: person.Bot, Via: person.Via,
			Address: p.Arrival().Addr.Unmap().String(), Room: where.Name, LatencyMS: p.Latency().Milliseconds(),
			Since: p.Began.UTC().Truncate(time.Second), BytesSent: p.BytesSent.Load(),
		})
	}
	return connections
}
