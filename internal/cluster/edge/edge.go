// Package edge is a cluster's [room.Registry]. It runs no room: it passes what its
// connections do to the host of their room, and shows them what comes back.
//
// A host's locks come before the edge's, so the edge holds none when it calls a host.
// Its own are taken in this order: the edge's, a mirror's, a link's.
package edge

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/kept"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/named"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// Config is what an [Edge] needs.
type Config struct {
	Router  *router.Router
	Catalog *room.Catalog
	// Named is where changes to the named rooms go.
	Named *kept.Rooms
	// Host is this node's, or [NoHost].
	Host Host
	// OnRemoteTick is told how late some ticks of other nodes' rooms were shown here.
	OnRemoteTick func(late time.Duration)
}

// Host is the host on an edge's own node, which it calls directly.
type Host interface {
	Input(edge string, input wire.Input)
	Publish(room.HubEvent)
	// Stopped reports whether it has left its rooms in their logs.
	Stopped() bool
}

// NoHost is the [Host] of a node that runs no rooms.
type NoHost struct{}

// Input is never called, since no room is here.
func (NoHost) Input(string, wire.Input) {}

// Publish has no room to tell.
func (NoHost) Publish(room.HubEvent) {}

// Stopped is always false.
func (NoHost) Stopped() bool { return false }

// An Edge is the side of a node that has the connections.
type Edge struct {
	*room.Catalog
	config  Config
	node    *router.Router
	hub     func(room.HubEvent)
	workers sync.WaitGroup
	// inbox has events and frames together, so that each host's stay in order.
	inbox    chan *nats.Msg
	links    sync.Map // by number
	mirrors  sync.Map // by the room's name, changed under the edge's lock
	numbers  atomic.Uint64
	draining atomic.Bool
	// departing counts the departures that their rooms have not yet confirmed.
	departing atomic.Int64
	// syncing has the hosts that have yet to answer a member sync.
	syncing sync.Map
	delays  sync.Map // the round trip to each host
	inputs  heldInputs

	// Only the receiving goroutine uses these.
	batch   *inputBatch // the newest
	timedAt time.Time

	// mu is held for any change to which room a link is in.
	mu       sync.Mutex
	named    *named.Rooms
	farewell string // set by Disconnect
}

// New returns an edge that hears nothing until Start.
func New(config Config) *Edge {
	if config.OnRemoteTick == nil {
		config.OnRemoteTick = func(time.Duration) {}
	}
	e := &Edge{
		Catalog: config.Catalog, config: config, node: config.Router, hub: func(room.HubEvent) {},
		inbox: make(chan *nats.Msg, 8192), inputs: heldInputs{byHost: map[string][]byte{}},
	}
	e.named = named.New(named.Hooks{
		Keep:   func(k spec.Kept) { config.Named.Set(k.Name, &k) },
		Forget: func(name string) { config.Named.Set(name, nil) },
		IsOpen: e.node.Listings.Has,
	})
	return e
}

// Start listens to the hosts, until the router's life ends.
func (e *Edge) Start() error {
	n := e.node
	_, events := n.Conn.ChanSubscribe(wire.EventsSubject(n.Self.ID), e.inbox)
	_, frames := n.Conn.ChanSubscribe(wire.FramesSubject(n.Self.ID), e.inbox)
	e.workers.Go(e.receive)
	e.workers.Go(func() { retry.Every(n.Life, wire.SyncEvery, e.syncMembers) })
	return errors.Join(events, frames, cluster.Listen(n.Node, wire.HubEvents, e.hear), n.Conn.Flush())
}

// Wait returns once the edge has stopped, after the end of the router's life.
func (e *Edge) Wait() { e.workers.Wait() }

func (e *Edge) receive() {
	for {
		select {
		case <-e.node.Life.Done():
			return
		case message := <-e.inbox:
			if strings.HasPrefix(message.Subject, wire.FramesSubject("")) {
				e.receiveFrames(message.Data)
			} else {
				e.receiveEvents(message.Data)
			}
		}
	}
}

func (e *Edge) link(number uint64) *link {
	found, _ := e.links.Load(number)
	l, _ := found.(*link)
	return l
}

func (e *Edge) mirror(name string) *mirror {
	found, _ := e.mirrors.Load(name)
	v, _ := found.(*mirror)
	return v
}
