// Package host is the side of a cluster's node that runs rooms. It has an ordinary
// engine, whose clients stand for connections at edges, and whose rooms each have a
// lease: the right to write the room's log in NATS.
//
// Locks are taken in this order: changing, the proxies', the engine's own, the host's, a lease's.
package host

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/kept"
	"github.com/hovershell/hovershell/internal/cluster/personal"
	"github.com/hovershell/hovershell/internal/cluster/results"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/seats"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// Config is what a [Host] needs.
type Config struct {
	Router *router.Router
	// Engine is completed by the host. Its hooks for storing are not used.
	Engine  engine.Config
	Logs    *roomlog.Logs
	Seats   *seats.Seats
	Named   *kept.Rooms
	Results *results.Queue
	Keys    *personal.Keyring
	// Waiting is the file for results while NATS is away.
	Waiting disk.Claim
}

// Edge is the edge on a host's own node, which it calls directly.
type Edge interface {
	Deliver(wire.EventBatch)
	Show(room string, epoch uint64, frames *room.Frames)
	ReadInput(number uint64) bool
}

// A Host runs some of a cluster's rooms.
type Host struct {
	config  Config
	node    *router.Router
	engine  *engine.Engine
	edge    Edge
	workers sync.WaitGroup
	outbox  outbox
	lister  lister
	reports reportQueue
	waiting waitingFile

	// replacing is held while a connection's proxy is chosen or ended.
	replacing sync.Mutex
	proxies   sync.Map // by connection

	// changing is held for reading by each call that changes a room, so that none is
	// half done when a room is saved for another node.
	changing sync.RWMutex
	// moving bounds the rooms that stand still for a move at once.
	moving           chan struct{}
	leaving, stopped atomic.Bool

	mu     sync.Mutex
	leases map[string]*roomLease
	// acquiring is closed when the attempt on a name is over.
	acquiring map[string]chan struct{}
	// taken has the time when each name was found to be another node's, and closed
	// the time when each of the last stored rooms closed here.
	taken, closed recentNames
}

// New returns a host that takes no call until Start.
func New(config Config) *Host {
	n := config.Router
	h := &Host{
		config: config, node: n, moving: make(chan struct{}, 2),
		lister: lister{wake: make(chan struct{}, 1), changed: map[string]bool{}}, reports: reportQueue{wake: make(chan struct{}, 1)},
		leases: map[string]*roomLease{}, acquiring: map[string]chan struct{}{}, taken: recentNames{}, closed: recentNames{},
	}
	h.waiting.spool, h.waiting.needed = config.Waiting.Spool, map[any]bool{}
	h.outbox = outbox{host: h, wake: make(chan struct{}, 1), bundles: map[string]int{}}

	rooms := config.Engine
	rooms.Keeper, rooms.Peers = (*keeper)(h), (*peers)(h)
	rooms.Node, rooms.Region, rooms.Number = n.Self.Name, n.Self.Region, n.Self.Number
	rooms.OnKeep = func(k spec.Kept) { config.Named.Set(k.Name, &k) }
	rooms.OnForget = func(name string) { config.Named.Set(name, nil) }
	if !n.Self.Edge {
		rooms.TickGroup = engine.UndrawnGroup
	}
	h.engine = engine.New(rooms)
	return h
}

// Catalog is the games that the host runs.
func (h *Host) Catalog() *room.Catalog { return h.engine.Catalog }

// Publish applies an event to this node's rooms.
func (h *Host) Publish(event room.HubEvent) { h.engine.Publish(event) }

// PutNamed takes the cluster's word for a named room, unless it is open here.
func (h *Host) PutNamed(name string, k *spec.Kept) { h.engine.PutNamed(name, k) }

// Start takes calls, until the router's life ends.
func (h *Host) Start(edge Edge) error {
	n := h.node
	h.edge = edge
	_, inputs := n.Conn.Subscribe(wire.InputsSubject(n.Self.ID), func(message *nats.Msg) { h.receiveInputs(message.Data) })
	_, keys := n.Conn.Subscribe(wire.KeyframesSubject(n.Self.ID), func(message *nats.Msg) {
		if l := h.lease(string(message.Data)); l != nil {
			l.feed.AskForKey()
		}
	})
	h.workers.Go(func() { h.outbox.run(n.Life) })
	h.workers.Go(h.listRooms)
	h.workers.Go(h.forwardReports)
	h.sendWaiting(h.config.Waiting.Records)
	h.config.Waiting.Records = nil
	h.workers.Go(h.adoptOrphans)
	h.workers.Go(func() { retry.Every(n.Life, wire.SyncEvery, h.dropMissing) })
	return errors.Join(inputs, keys, h.serveRooms(),
		cluster.Serve(n.Node, wire.SyncMembers, h.syncMembers),
		cluster.Serve(n.Node, wire.OfferRoom, h.receiveRoom),
		cluster.Serve(n.Node, wire.Ping, func(context.Context, wire.None) (wire.None, error) { return wire.None{}, nil }))
}

// Wait returns once the host has stopped, after the end of the router's life.
func (h *Host) Wait() {
	h.workers.Wait()
	h.mu.Lock()
	leases := slices.Collect(maps.Values(h.leases))
	h.mu.Unlock()
	for _, l := range leases {
		<-l.ended
	}
}

func (h *Host) lease(name string) *roomLease {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.leases[name]
}
