package room

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/kept"
	"github.com/hovershell/hovershell/internal/cluster/results"
	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/cluster/seats"
)

// A node is a hub's part in a cluster. The hub that front ends use is then an
// [edge], which has connections and no rooms. A node that runs rooms has them in a
// second hub, its [host], whether their players are on this node or another.
type node struct {
	*cluster.Node
	// config is what the caller gave. Its storing hooks are called only on the home node.
	config   Config
	edge     *edge
	host     *host // nil unless this node runs rooms
	listings listings

	logs    *roomlog.Logs
	seats   *seats.Seats
	kept    *kept.Rooms
	results *results.Queue

	life    context.Context
	end     context.CancelFunc
	workers sync.WaitGroup
}

func newNode(front *Hub) *node {
	n := &node{Node: front.config.Cluster, config: front.config, listings: newListings()}
	n.life, n.end = context.WithCancel(context.Background())
	front.config.OnKeep, front.config.OnForget = n.keepClosed, n.forgetClosed
	n.edge = newEdge(n, front)
	if n.Self.Rooms {
		n.host = newHost(n)
	}
	return n
}

// Start connects a hub to its cluster. Call it after [Hub.Remember], and before
// anyone enters. Without [Config.Cluster] it does nothing.
func (h *Hub) Start(ctx context.Context) error {
	if h.edge == nil {
		return nil
	}
	err := h.edge.node.start(ctx)
	if err != nil {
		h.edge.node.stop()
	}
	return err
}

func (n *node) start(ctx context.Context) (err error) {
	if n.logs, err = roomlog.Open(ctx, n.Node); err != nil {
		return err
	}
	if n.seats, err = seats.Open(ctx, n.Node); err != nil {
		return err
	}
	if n.results, err = results.Open(ctx, n.Node); err != nil {
		return err
	}
	if n.kept, err = kept.Open(ctx, n.Node); err != nil {
		return err
	}
	err = errors.Join(n.followKept(ctx), n.edge.start(), cluster.Listen(n.Node, newsTopic, n.hear), cluster.Listen(n.Node, listingTopic, n.listings.update))
	if err == nil && n.host != nil {
		err = n.host.start()
	}
	if err != nil {
		return err
	}
	if n.Self.Home {
		n.workers.Go(func() { n.results.Consume(n.life, n.storeReports) })
	}
	cluster.Broadcast(n.Node, newsTopic, news{Arrived: true})
	return nil
}

func (n *node) stop() {
	n.end()
	n.workers.Wait()
}

func (n *node) isLive(id string) bool {
	return slices.ContainsFunc(n.Peers(), func(p cluster.Peer) bool { return p.ID == id })
}

// hubs returns this node's one or two.
func (n *node) hubs() []*Hub {
	if n.host == nil {
		return []*Hub{n.edge.hub}
	}
	return []*Hub{n.edge.hub, n.host.hub}
}

// every calls do on a timer, until the node stops.
func (n *node) every(period time.Duration, do func()) {
	n.workers.Go(func() {
		for pass(n.life, period) {
			do()
		}
	})
}

// pass reports whether some time passed before ctx ended.
func pass(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

const (
	// attemptTime bounds one request to NATS or to another node.
	attemptTime = time.Second
	retryTime   = 50 * time.Millisecond
	lookEvery   = 10 * time.Millisecond
)

// await reports whether something came true before ctx ended.
func await(ctx context.Context, done func() bool) bool {
	for !done() {
		if !pass(ctx, lookEvery) {
			return false
		}
	}
	return true
}

// persist tries until it succeeds or ctx ends, and returns the last error.
func persist(ctx context.Context, try func(context.Context) error) error {
	for {
		attempt, cancel := context.WithTimeout(ctx, attemptTime)
		err := try(attempt)
		cancel()
		if err == nil || !pass(ctx, retryTime) {
			return err
		}
	}
}

func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
