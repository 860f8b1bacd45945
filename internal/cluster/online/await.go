package online

import (
	"context"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/people/accounts"
)

// obeyTime is how long a node that is frozen or cut off can hold up [Peers.AwaitObeyed].
const obeyTime = time.Second

// AwaitObeyed returns once the other edges have this node's orders and changes to accounts so far.
func (p *Peers) AwaitObeyed() {
	self := p.node.Self.ID
	p.records.list.Flush()
	// The heartbeat is for an edge that started after the last order.
	sent := wire.Sent{Node: self, Orders: p.orders.sendHeartbeat(), Changes: p.records.list.Seq(self)}
	ctx, cancel := context.WithTimeout(context.Background(), obeyTime)
	defer cancel()
	var calls sync.WaitGroup
	for _, peer := range p.node.Peers() {
		if peer.Edge && peer.ID != self {
			// One that is silent catches up when it notices the gap.
			calls.Go(func() { _, _ = cluster.Call(ctx, p.node, peer.ID, wire.AwaitObeyed, sent) })
		}
	}
	calls.Wait()
}

func (p *Peers) awaitReceived(ctx context.Context, sent wire.Sent, directory *accounts.Directory) error {
	received := func() bool {
		return p.orders.obeyedUpTo(sent.Node) >= sent.Orders && p.records.list.Seq(sent.Node) >= sent.Changes
	}
	if !retry.Until(ctx, received) {
		return ctx.Err()
	}
	p.applyChanges(directory)
	return nil
}
