package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster/retry"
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
	// lapses counts the renewals that came so late that the lease may have run out.
	lapses atomic.Int64
	// renewed is when the last write that succeeded was sent.
	renewed atomic.Pointer[time.Time]
}

// A leaseHolder is the value of a lease. Nodes of every version read it.
type leaseHolder struct {
	Peer
	WireVersion int `json:"wireVersion"`

	revision uint64
}

func (n *Node) asHolder() leaseHolder { return leaseHolder{Peer: n.Self, WireVersion: n.wireVersion} }

// hold takes or renews the lease, unless it returns another node that holds it.
func (l *lease) hold(ctx context.Context, self leaseHolder) (*leaseHolder, error) {
	value, _ := json.Marshal(self) // plain fields
	sent := time.Now()
	revision, err := l.bucket.Update(ctx, l.key, value, l.revision)
	if err != nil {
		revision, err = l.bucket.Create(ctx, l.key, value) // it ran out, or was given up
	}
	if err == nil {
		// Time tells of a lapse, since a write whose answer was lost may have taken the lease again.
		if l.renewed.Load() != nil && !l.current() {
			l.lapses.Add(1)
		}
		l.revision = revision
		l.renewed.Store(&sent)
		return nil, nil
	}
	other, readErr := readHolder(ctx, l.bucket, l.key)
	switch {
	case readErr != nil || other.revision <= l.revision: // a replica may lag
		return nil, err
	case other.ID == self.ID: // the answer to a write was lost
		l.revision = other.revision
		return l.hold(ctx, self)
	}
	return other, nil
}

// current reports whether the lease cannot have run out since its last renewal.
func (l *lease) current() bool { return time.Since(*l.renewed.Load()) < leaseTime }

func readHolder(ctx context.Context, bucket jetstream.KeyValue, key string) (*leaseHolder, error) {
	entry, err := bucket.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	found := &leaseHolder{WireVersion: 1, revision: entry.Revision()} // version 1 wrote none
	return found, json.Unmarshal(entry.Value(), found)
}

// namedNodes returns the nodes that hold a name. One that was killed does so for a few seconds more.
func namedNodes(ctx context.Context, bucket jetstream.KeyValue) (nodes []*leaseHolder, err error) {
	keys, err := bucket.Keys(ctx)
	if err != nil && !errors.Is(err, jetstream.ErrNoKeysFound) {
		return nil, err
	}
	for _, key := range keys {
		if !strings.HasPrefix(key, namePrefix) {
			continue
		}
		holder, err := readHolder(ctx, bucket, key)
		if errors.Is(err, jetstream.ErrKeyNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		nodes = append(nodes, holder)
	}
	return nodes, nil
}

func numberKey(number int) string { return "number." + strconv.Itoa(number) }

// take holds a key, or returns the live node that does. With patience, it waits to see
// whether the holder is live: a dead one's lease runs out.
func (n *Node) take(ctx context.Context, bucket jetstream.KeyValue, key string, patient bool) (*leaseHolder, error) {
	l := &lease{bucket: bucket, key: key}
	var first, other *leaseHolder
	for {
		err := keepTrying(ctx, func(ctx context.Context) (err error) {
			other, err = l.hold(ctx, n.asHolder())
			return err
		})
		switch {
		case err != nil:
			return nil, fmt.Errorf("take the lease %s: %w", key, err)
		case other == nil:
			n.leases = append(n.leases, l)
			self := n.asHolder()
			n.workers.Go(func() { n.renew(l, self) })
			return nil, nil
		case !patient || first != nil && other.revision > first.revision:
			return other, nil
		case first == nil:
			first = other
			n.Log.Info("waiting to see whether an earlier node still runs", "node", other.Name)
		}
		retry.Sleep(ctx, retryAfter)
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
		if other, err := n.take(ctx, bucket, numberKey(n.Self.Number), false); other == nil {
			return err
		}
	}
	return errors.New("the cluster has 1,024 nodes, which is the most")
}

func (n *Node) renew(l *lease, self leaseHolder) {
	for retry.Sleep(n.life, renewEvery) {
		ctx, cancel := context.WithTimeout(n.life, renewEvery)
		other, _ := l.hold(ctx, self) // it is taken again when NATS is back
		cancel()
		if other != nil {
			n.reportLost(fmt.Errorf("while this node was out of reach, another named %q took its place (%s)", other.Name, l.key))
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
