package monitor

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
)

const censusTime = time.Second

// Nodes is the [stats.Nodes] of a cluster, as one node sees it.
type Nodes struct{ Node *cluster.Node }

// Serve answers the censuses that any node takes.
func (n Nodes) Serve(here stats.Reporter) error {
	return cluster.Serve(n.Node, wire.Census, func(context.Context, wire.None) (wire.NodeCensus, error) {
		census := here.CensusHere()
		return wire.NodeCensus{Connections: census.Connections, BytesSent: census.BytesSent}, nil
	})
}

// Census asks every live node at once.
func (n Nodes) Census(ctx context.Context, here stats.Reporter) stats.Census {
	ctx, cancel := context.WithTimeout(ctx, censusTime)
	defer cancel()
	peers, rooms := n.Node.Peers(), map[string]int{}
	for _, info := range here.Hub.Rooms() {
		rooms[info.Node]++
	}
	census := stats.Census{Connections: []stats.Connection{}, Nodes: make([]stats.Node, len(peers))}
	var asking sync.WaitGroup
	var adding sync.Mutex
	for i, peer := range peers {
		asking.Go(func() {
			part, err := cluster.Call(ctx, n.Node, peer.ID, wire.Census, wire.None{})
			census.Nodes[i] = stats.Node{
				ID: peer.ID, Name: peer.Name, Region: peer.Region, Version: peer.Version, Role: roleOf(peer), State: stateOf(peer, err),
				Connections: len(part.Connections), Rooms: rooms[peer.Name],
			}
			adding.Lock()
			defer adding.Unlock()
			census.BytesSent += part.BytesSent
			for _, c := range part.Connections {
				c.Node = peer.Name
				census.Connections = append(census.Connections, c)
			}
		})
	}
	asking.Wait()
	return census
}

func roleOf(peer cluster.Peer) string {
	if peer.Home {
		return peer.Role() + ", home"
	}
	return peer.Role()
}

func stateOf(peer cluster.Peer, unanswered error) string {
	switch {
	case unanswered != nil:
		return "silent"
	case peer.Stopping:
		return "stopping"
	}
	return "ok"
}

// Health counts the store's fault as a warning where this node can work without it.
func (n Nodes) Health(storeFault error) stats.Health {
	self, peers := n.Node.Self, n.Node.Peers()
	h := stats.Health{Place: stats.Place{Node: self.Name, Role: self.Role(), Region: self.Region, Home: self.Home, Nodes: len(peers)}}
	switch {
	case !n.Node.Connected():
		h.Fault = errors.New("NATS is out of reach")
	case storeFault != nil && !self.Home && (!self.Edge || n.Node.HomeInReach()):
		// Rooms go on without the home, and newcomers come in while its database takes no writes.
		h.Warnings = append(h.Warnings, "results wait: "+storeFault.Error())
	default:
		h.Fault = storeFault
	}
	if !slices.ContainsFunc(peers, func(p cluster.Peer) bool { return p.Rooms && !p.Stopping }) {
		h.Warnings = append(h.Warnings, "no node in reach takes new rooms")
	}
	return h
}

// RunsHere goes by the node that a room is listed with.
func (n Nodes) RunsHere(info room.Info) bool { return info.Node == n.Node.Self.Name }
