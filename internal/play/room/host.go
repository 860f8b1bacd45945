package room

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// A host is the side of a cluster's node that runs rooms. Its hub is an ordinary one,
// whose members stand for connections at edges, and whose rooms each have a [tenure].
type host struct {
	node    *node
	hub     *Hub
	members sync.Map // by connection
	stints  atomic.Uint32
	outbox  outbox
	board   bulletinBoard
	news    *queue[news]
	reports *queue[sentReport]

	// changing is held for reading by each call that changes a room, so that none is
	// half done when a room is saved for another node.
	changing sync.RWMutex
	// moving bounds the rooms that stand still for a move at once.
	moving           chan struct{}
	leaving, stopped atomic.Bool

	mu      sync.Mutex
	tenures map[string]*tenure
	// acquiring is closed when the attempt on a name is over.
	acquiring map[string]chan struct{}
	// taken has the time when each name was found to be another node's.
	taken sync.Map
	// closed has the time when each of the last stored rooms closed. The hub's lock guards it.
	closed map[string]time.Time
}

func newHost(n *node) *host {
	h := &host{
		node: n, news: newQueue[news](), reports: newQueue[sentReport](), moving: make(chan struct{}, 2),
		outbox: outbox{node: n, wake: make(chan struct{}, 1), bundles: map[string]int{}}, board: bulletinBoard{wake: make(chan struct{}, 1)},
		tenures: map[string]*tenure{}, acquiring: map[string]chan struct{}{}, closed: map[string]time.Time{},
	}
	h.stints.Store(rand.Uint32())
	config := n.config
	config.Cluster, config.OnKill, config.OnResult = nil, nil, nil
	config.OnKeep, config.OnForget = func(k spec.Kept) { n.kept.Set(k.Name, &k) }, n.forgetClosed
	h.hub = NewHub(config)
	h.hub.host, h.hub.reporter.node = h, &n.Self
	if !n.Self.Edge {
		h.hub.clock.GroupSize = undrawnGroup
	}
	return h
}

func (h *host) start() error {
	n := h.node
	_, inputs := n.Conn.Subscribe(inputSubject(n.Self.ID), func(message *nats.Msg) { h.receiveInputs(message.Data) })
	_, keys := n.Conn.Subscribe(keySubject(n.Self.ID), func(message *nats.Msg) {
		if t := h.tenure(string(message.Data)); t != nil {
			t.feed.wantsKey.Store(true)
		}
	})
	n.workers.Go(func() { h.outbox.run(n.life) })
	n.workers.Go(h.postBulletins)
	n.workers.Go(h.passReports)
	n.workers.Go(h.hearNews)
	n.workers.Go(h.adoptOrphans)
	n.every(rollEvery, h.dropMissing)
	return errors.Join(inputs, keys,
		cluster.Serve(n.Node, rollTopic, h.takeRoll), cluster.Serve(n.Node, moveTopic, h.receiveRoom),
		cluster.Serve(n.Node, pingTopic, func(context.Context, struct{}) (struct{}, error) { return struct{}{}, nil }),
		cluster.Serve(n.Node, callTopic, h.serve))
}

func (h *host) hearNews() {
	for h.news.await(h.node.life) {
		for _, what := range h.news.take() {
			if what.Arrived {
				h.announce(true)
			} else {
				h.hub.apply(what)
			}
		}
	}
}

func (h *host) member(at connection) *Member {
	found, _ := h.members.Load(at)
	m, _ := found.(*Member)
	return m
}

func (h *host) tenure(name string) *tenure {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.tenures[name]
}

// isOpen reports whether a room is open here, or on another node.
func (h *Hub) isOpen(name string) bool {
	return h.rooms[name] != nil || h.host != nil && (h.host.node.listings.has(name) || h.host.isTaken(name))
}

func (h *host) noteClosed(name string) {
	maps.DeleteFunc(h.closed, func(name string, _ time.Time) bool { return !h.closedLately(name) })
	h.closed[name] = time.Now()
}

// closedLately reports whether other nodes may take a room to be open here still, and
// so leave it to this one to change. It is false for nil.
func (h *host) closedLately(name string) bool {
	if h == nil || time.Since(h.closed[name]) > listedFor {
		return false
	}
	l := h.node.listings.get(name)
	return !l.fresh() || l.host == h.node.Self.ID
}
