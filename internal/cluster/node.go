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
)

// A Peer is one run of a node.
type Peer struct {
	Name string
	// ID is new at each start, and safe in a subject.
	ID              string
	Region, Version string
	// Number is from 0 to 1023, and unique among live nodes.
	Number                      int
	Edge, Rooms, Home, Stopping bool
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
	// Games are the games' names, which all nodes must share. Their rules may differ.
	Games []string
	// HostKeys are the fingerprints of the SSH host keys, which all edges must share.
	HostKeys []string
	// Private is the flag, which all edges must share.
	Private bool
	Log     *slog.Logger
}

// A Node is this process's place in the cluster.
type Node struct {
	// Self never changes. After [Node.Stop], its entry in [Node.Peers] is Stopping.
	Self Peer
	// Conn reconnects for ever, and keeps nothing back while NATS is away.
	Conn *nats.Conn
	JS   jetstream.JetStream
	// Replicas is for streams and buckets: 1, or 3 on a cluster of NATS servers.
	Replicas int
	Log      *slog.Logger

	connected atomic.Bool
	cameBack  atomic.Pointer[time.Time]
	roster    roster
	handlers  sync.Map // by topic
	outbox    chan *nats.Msg
	leases    []*lease
	lost      chan error

	life    context.Context
	end     context.CancelFunc
	workers sync.WaitGroup
	closing sync.Once
}

// Join connects to NATS and takes a place in the cluster. It refuses a NATS that cannot
// serve, and a node that does not fit the live ones. The context bounds only the start.
func Join(ctx context.Context, config Config) (*Node, error) {
	n := &Node{Self: config.Self, Log: config.Log, outbox: make(chan *nats.Msg, outboxSize), lost: make(chan error, 1)}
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
	if err := n.takeLeases(ctx, bucket); err != nil {
		return err
	}
	n.roster.put(n.Self)
	own := card{Peer: n.Self, Games: config.Games, HostKeys: config.HostKeys, Private: config.Private}
	if err := errors.Join(n.answerPeers(own), n.meetPeers(ctx, bucket, own)); err != nil {
		return err
	}
	n.workers.Go(n.beat)
	return nil
}

// Connected reports whether NATS is in reach.
func (n *Node) Connected() bool { return n.connected.Load() }

// Lost receives an error if another node took this one's place while it was frozen or
// cut off. The process should then stop.
func (n *Node) Lost() <-chan error { return n.lost }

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
		_ = n.Conn.PublishMsg(n.broadcast(beatTopic, heartbeat{Peer: n.Self, Gone: true})) // or it is missed soon
		n.releaseLeases()
		n.Conn.Close()
		n.connected.Store(false)
	})
}
