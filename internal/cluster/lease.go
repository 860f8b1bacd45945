package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// leaseTime is how long a killed node's name stays taken.
	leaseTime  = 4 * time.Second
	renewEvery = time.Second
	numbers    = 1024
	namePrefix = "name."
)

// A lease is a key that one node holds for as long as it keeps writing it.
type lease struct {
	bucket   jetstream.KeyValue
	key      string
	revision uint64
}

// A claim is another node's hold on a key.
type claim struct {
	Peer
	revision uint64
}

// hold takes or renews the lease, unless it returns another node's claim.
func (l *lease) hold(ctx context.Context, self Peer) (*claim, error) {
	value, _ := json.Marshal(self) // plain fields
	revision, err := l.bucket.Update(ctx, l.key, value, l.revision)
	if err != nil {
		revision, err = l.bucket.Create(ctx, l.key, value) // it ran out, or was given up
	}
	if err == nil {
		l.revision = revision
		return nil, nil
	}
	other, readErr := readClaim(ctx, l.bucket, l.key)
	switch {
	case readErr != nil || other.revision <= l.revision: // a replica may lag
		return nil, err
	case other.ID == self.ID: // the answer to a write was lost
		l.revision = other.revision
		return l.hold(ctx, self)
	}
	return other, nil
}

func readClaim(ctx context.Context, bucket jetstream.KeyValue, key string) (*claim, error) {
	entry, err := bucket.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	found := &claim{revision: entry.Revision()}
	return found, json.Unmarshal(entry.Value(), &found.Peer)
}

// take holds a key, or returns the live node that does. With patience, it waits to see
// whether the holder is live: a dead one's lease runs out.
func (n *Node) take(ctx context.Context, bucket jetstream.KeyValue, key string, patient bool) (*claim, error) {
	l := &lease{bucket: bucket, key: key}
	var first, other *claim
	for {
		err := persist(ctx, func(ctx context.Context) (err error) {
			other, err = l.hold(ctx, n.Self)
			return err
		})
		switch {
		case err != nil:
			return nil, fmt.Errorf("take the lease %s: %w", key, err)
		case other == nil:
			n.leases = append(n.leases, l)
			self := n.Self
			n.workers.Go(func() { n.renew(l, self) })
			return nil, nil
		case !patient || first != nil && other.revision > first.revision:
			return other, nil
		case first == nil:
			first = other
			n.Log.Info("waiting to see whether an earlier node still runs", "node", other.Name)
		}
		pause(ctx, retryAfter)
	}
}

func (n *Node) takeLeases(ctx context.Context, bucket jetstream.KeyValue) error {
	if other, err := n.take(ctx, bucket, namePrefix+n.Self.Name, true); err != nil {
		return err
	} else if other != nil {
		return fmt.Errorf("a node named %q is running already: give each node a --node of its own", other.Name)
	}
	if n.Self.Home {
		if other, err := n.take(ctx, bucket, "home", true); err != nil {
			return err
		} else if other != nil {
			return fmt.Errorf("the node %q is the home already: only one node may have --home", other.Name)
		}
	}
	// At random, so that the number of a node that is cut off for a while is seldom given away.
	for _, n.Self.Number = range rand.Perm(numbers) {
		if other, err := n.take(ctx, bucket, "number."+strconv.Itoa(n.Self.Number), false); other == nil {
			return err
		}
	}
	return errors.New("the cluster has 1,024 nodes, which is the most")
}

func (n *Node) renew(l *lease, self Peer) {
	for pause(n.life, renewEvery) {
		ctx, cancel := context.WithTimeout(n.life, renewEvery)
		other, _ := l.hold(ctx, self) // it is taken again when NATS is back
		cancel()
		if other != nil {
			select {
			case n.lost <- fmt.Errorf("while this node was out of reach, another named %q took its place (%s)", other.Name, l.key):
			default:
			}
			return
		}
	}
}

func (n *Node) releaseLeases() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	for _, l := range n.leases {
		_ = l.bucket.Delete(ctx, l.key, jetstream.LastRevision(l.revision)) // or it runs out
	}
}
