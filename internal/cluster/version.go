package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster/retry"
)

// subject puts the wire version in front, so that nodes of different versions never hear each other.
func (n *Node) subject(rest string) string {
	return fmt.Sprintf("hovershell.v%d.%s", n.wireVersion, rest)
}

// A versionError names a live node that has another wire version.
type versionError struct {
	own   int
	other *leaseHolder
}

func (e versionError) Error() string {
	return fmt.Sprintf("the node %q runs another release, whose messages between nodes are version %d while this node's are version %d: "+
		"stop every node, and then start them all on one release", e.other.Name, e.other.WireVersion, e.own)
}

// compatibleNodes returns the named nodes once all have this node's version. If one of another
// version renews its lease, the error is a [versionError]. A dead one's lease is waited out.
func (n *Node) compatibleNodes(ctx context.Context, bucket jetstream.KeyValue) (nodes []*leaseHolder, err error) {
	foreign := func(node *leaseHolder) bool { return node.WireVersion != n.wireVersion }
	firstSeen := map[string]uint64{} // revisions, by ID
	for {
		err := keepTrying(ctx, func(ctx context.Context) (err error) {
			nodes, err = namedNodes(ctx, bucket)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("list the nodes: %w", err)
		}
		if !slices.ContainsFunc(nodes, foreign) {
			return nodes, nil
		}
		for _, node := range nodes {
			switch revision, seen := firstSeen[node.ID]; {
			case !foreign(node):
			case !seen:
				firstSeen[node.ID] = node.revision
				n.Log.Info("waiting to see whether a node of another version still runs", "node", node.Name)
			case node.revision > revision:
				return nil, versionError{n.wireVersion, node}
			}
		}
		retry.Sleep(ctx, renewEvery/2)
	}
}

// guardVersion covers the one way into a mixed cluster: a node is frozen or cut off until its
// leases run out, one of another version starts, and the first comes back. The node that
// comes back is the one that stops, since the two would share the streams.
func (n *Node) guardVersion(bucket jetstream.KeyValue) error {
	returned, err := n.listenForVersion1()
	if err != nil {
		return err
	}
	name := n.leases[0]
	n.workers.Go(func() {
		var checked int64
		for retry.Sleep(n.life, heartbeatEvery) {
			// In this order, a renewal that makes the lease current has counted its lapse.
			current, lapses := name.current(), name.lapses.Load()
			peer := returned.Swap(nil)
			if lapses == checked {
				if current && peer != nil {
					n.evictVersion1(bucket, *peer)
				}
				continue
			}
			_, err := n.compatibleNodes(n.life, bucket)
			if _, mixed := errors.AsType[versionError](err); mixed {
				n.reportLost(fmt.Errorf("the cluster changed while this node was out of reach: %w", err))
				return
			}
			checked = lapses
		}
	})
	return nil
}
