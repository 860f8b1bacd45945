package host

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"

	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
)

// These keep a batch of events, and a bundle of frames, well under the largest message that NATS takes.
const maxDeliveries, maxBundle = 32, 64 << 10

// An outbox gathers a host's events, so that one that a whole room hears goes to
// each edge once, and its frames, so that rooms that tick together wake NATS once.
type outbox struct {
	host    *Host
	wake    chan struct{}
	waiting atomic.Bool
	// sending keeps events and frames in order.
	sending  sync.Mutex
	messages []nats.Msg
	// bundles has, for each edge whose last message is a bundle, where that is in messages.
	bundles map[string]int

	mu     sync.Mutex
	byEdge map[string][]wire.Delivery
}

func (o *outbox) add(edge string, d wire.Delivery, to wire.Recipient) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.byEdge == nil {
		o.byEdge = map[string][]wire.Delivery{}
	}
	queued := o.byEdge[edge]
	if n := len(queued) - 1; n < 0 || queued[n].Event != d.Event || queued[n].Room != d.Room {
		queued = append(queued, d)
	}
	last := &queued[len(queued)-1]
	last.To, o.byEdge[edge] = append(last.To, to), queued
	o.waiting.Store(true)
	retry.Signal(o.wake)
}

func (o *outbox) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-o.wake:
			runtime.Gosched() // for the rest of the rooms that are due
			o.flush()
		}
	}
}

// addFrames copies a [feed.Writer]'s message for each edge.
func (o *outbox) addFrames(edges []string, room string, message []byte) {
	o.sending.Lock()
	defer o.sending.Unlock()
	for _, edge := range edges {
		at, open := o.bundles[edge]
		if !open || len(o.messages[at].Data)+len(message) > maxBundle {
			at, o.messages = len(o.messages), append(o.messages, nats.Msg{Subject: wire.FramesSubject(edge)})
			o.bundles[edge] = at
		}
		o.messages[at].Data = wire.AppendFrames(o.messages[at].Data, room, message)
	}
	retry.Signal(o.wake)
}

// flush returns once all that was added has been sent.
func (o *outbox) flush() {
	o.pack()
	o.sending.Lock()
	defer o.sending.Unlock()
	for i := range o.messages {
		// Member syncs make up for a lost event, and an edge that misses a frame asks for a keyframe.
		_ = o.host.node.Conn.PublishMsg(&o.messages[i])
	}
	clear(o.messages)
	clear(o.bundles)
	o.messages = o.messages[:0]
}

// pack returns once a frame cannot overtake the events that were added.
func (o *outbox) pack() {
	if !o.waiting.Load() {
		return
	}
	o.sending.Lock()
	defer o.sending.Unlock()
	o.mu.Lock()
	byEdge := o.byEdge
	o.byEdge = nil
	o.mu.Unlock()
	self := o.host.node.Self.ID
	for edge, all := range byEdge {
		for deliveries := range slices.Chunk(all, maxDeliveries) {
			batch := wire.EventBatch{Host: self, Deliveries: deliveries}
			if edge == self {
				o.host.edge.Deliver(batch)
			} else {
				o.messages = append(o.messages, nats.Msg{Subject: wire.EventsSubject(edge), Data: wire.Marshal(batch)})
				delete(o.bundles, edge)
			}
		}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting.Store(o.byEdge != nil)
}
