package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/tracing"
)

// A Peer is one run of a node.
type Peer struct {
	Name string `json:"name"`
	// ID is new at each start, and safe in a subject.
	ID     string `json:"id"`
	Region string `json:"region,omitempty"`
	// Version is that of the release, as the node's logs show it.
	Version string `json:"version,omitempty"`
	// Number is from 0 to 1023, and unique among live nodes.
	Number   int  `json:"number"`
	Edge     bool `json:"edge,omitempty"`
	Rooms    bool `json:"rooms,omitempty"`
	Home     bool `json:"home,omitempty"`
	Stopping bool `json:"stopping,omitempty"`
}

// Role is the word for a node's jobs in --role.
func (p Peer) Role() string {
	switch {
	case p.Edge && p.Rooms:
		return "all"
	case p.Edge:
		return "edge"
	}
	return "rooms"
}

// Config says where NATS is, and who joins it.
type Config struct {
	URLs []string
	// Options give credentials and TLS.
	Options []nats.Option
	// Self needs no ID or Number.
	Self Peer
	// WireVersion is that of the messages between nodes, which all nodes must share.
	WireVersion int
	// Games are the games' names, which all nodes must share. Their rules may differ.
	Games []string
	// HostKeys are the fingerprints of the SSH host keys, which all edges must share.
	HostKeys []string
	// Private is the flag, which all edges must share.
	Private bool
	Log     *slog.Logger
	Tracer  tracing.Tracer
}

// A Node is this process's place in the cluster.
type Node struct {
	// Self never changes. After [Node.Stop], its entry in [Node.Peers] is Stopping.
	Self Peer
	// Conn reconnects for ever, and keeps nothing back while NATS is away.
	Conn *nats.Conn
	JS   jetstream.JetStream
	Log  *slog.Logger

	tracer      tracing.Tracer
	wireVersion int
	connected   atomic.Bool
	cameBack    atomic.Pointer[time.Time]
	roster      roster
	handlers    sync.Map // by topic
	outbox      chan *nats.Msg
	leases      []*lease
	lost        chan error

	life    context.Context
	end     context.CancelFunc
	workers sync.WaitGroup
	closing sync.Once
}

// Join connects to NATS and takes a place in the cluster. It refuses a NATS that cannot
// serve, and a node that is not compatible with the live ones. The context bounds only the start.
func Join(ctx context.Context, config Config) (*Node, error) {
	n := &Node{Self: config.Self, Log: config.Log, tracer: config.Tracer, wireVersion: config.WireVersion, outbox: make(chan *nats.Msg, outboxSize), lost: make(chan error, 1)}
	if n.Log == nil {
		n.Log = slog.New(slog.DiscardHandler)
	}
	n.Self.ID = rand.Text()[:12]
	n.life, n.end = context.WithCancel(context.WithoutCancel(ctx))
	if err := n.connect(config); err != nil {
		n.end()
		return nil, err
	}
	n.workers.Go(n.sendBroadcasts)
	ctx, cancel := context.WithTimeout(ctx, startTime)
	defer cancel()
	if err := n.enter(ctx, config); err != nil {
		n.Close()
		return nil, err
	}
	return n, nil
}

func (n *Node) enter(ctx context.Context, config Config) error {
	if err := n.checkJetStream(ctx); err != nil {
		return err
	}
	bucket, err := n.Bucket(ctx, jetstream.KeyValueConfig{Bucket: "hovershell-nodes", TTL: leaseTime})
	if err != nil {
		return err
	}
	// This comes before the leases, so that a node of another version leaves no trace.
	if _, err := n.compatibleNodes(ctx, bucket); err != nil {
		return err
	}
	if err := n.refuseVersion1(); err != nil {
		return err
	}
	if err := n.takeLeases(ctx, bucket); err != nil {
		return err
	}
	n.roster.put(n.Self)
	own := handshake{Peer: n.Self, Games: config.Games, HostKeys: config.HostKeys, Private: config.Private}
	if err := errors.Join(n.answerHandshakes(own), n.shakeHands(ctx, bucket, own)); err != nil {
		return err
	}
	if err := n.guardVersion(bucket); err != nil {
		return err
	}
	n.workers.Go(n.sendHeartbeats)
	return nil
}

// Life is a context that ends when the node closes.
func (n *Node) Life() context.Context { return n.life }

// Connected reports whether NATS is in reach.
func (n *Node) Connected() bool { return n.connected.Load() }

// Lost receives an error if, while this node was frozen or cut off, another took its place
// or one of another version started. The process should then stop.
func (n *Node) Lost() <-chan error { return n.lost }

func (n *Node) reportLost(err error) {
	select {
	case n.lost <- err:
	default:
	}
}

// Stop tells every node that this one is stopping.
func (n *Node) Stop() {
	self := n.Self
	self.Stopping = true
	n.roster.put(self)
	n.announce()
}

// Close leaves the cluster, and frees the node's name at once.
func (n *Node) Close() {
	n.closing.Do(func() {
		n.end()
		n.workers.Wait()
		for len(n.outbox) > 0 {
			_ = n.Conn.PublishMsg(<-n.outbox) // at most once
		}
		_ = n.Conn.PublishMsg(n.broadcast(heartbeatTopic, heartbeat{Peer: n.Self, Gone: true})) // or it is missed soon
		n.releaseLeases()
		n.Conn.Close()
		n.connected.Store(false)
	})
}
