// Package delivery carries games' own messages, and the lines of the chat relay, to the
// other edges, at most once. It knows nothing of what they say.
package delivery

import (
	"errors"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
)

const receiptsEvery = 200 * time.Millisecond

// Edges is the [arcade.Forwarder] of a node.
type Edges struct {
	node *cluster.Node

	mu sync.Mutex
	// reached counts whom other nodes' deliveries have reached here, which their senders pay for.
	reached map[string]map[int64]int // by node, then by sender
}

// New returns one that sends. [Edges.Start] has it receive too.
func New(node *cluster.Node) *Edges { return &Edges{node: node} }

// Start hands an edge's arcade what the other edges send.
func (e *Edges) Start(a *arcade.Arcade) error {
	return errors.Join(
		cluster.Listen(e.node, wire.GameMessages, func(node string, sent wire.GameMessage) {
			d := arcade.Delivery{From: sent.From, To: sent.To, Line: sent.Line, Bytes: sent.Bytes}
			if sent.Packets != nil {
				packets := new(arcade.Packets)
				copy(packets[:], sent.Packets)
				d.Message = packets
			}
			e.count(node, d.From.ID, a.DeliverHere(d))
		}),
		cluster.Listen(e.node, wire.Receipts, func(_ string, reached map[string]map[int64]int) {
			for sender, count := range reached[e.node.Self.ID] {
				a.ChargeDeliveries(sender, count)
			}
		}))
}

// Forward broadcasts a delivery.
func (e *Edges) Forward(d arcade.Delivery) {
	sent := wire.GameMessage{From: d.From, To: d.To, Line: d.Line, Bytes: d.Bytes}
	if d.Message != nil {
		packets := d.Message.Packets()
		sent.Packets = packets[:]
	}
	cluster.Broadcast(e.node, wire.GameMessages, sent)
}

func (e *Edges) count(node string, sender int64, reached int) {
	if reached == 0 {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.reached == nil {
		e.reached = map[string]map[int64]int{}
		time.AfterFunc(receiptsEvery, e.sendReceipts)
	}
	if e.reached[node] == nil {
		e.reached[node] = map[int64]int{}
	}
	e.reached[node][sender] += reached
}

func (e *Edges) sendReceipts() {
	e.mu.Lock()
	defer e.mu.Unlock()
	cluster.Broadcast(e.node, wire.Receipts, e.reached)
	e.reached = nil
}

// ForwardRelayLine broadcasts a line.
func (e *Edges) ForwardRelayLine(lobby, line string) {
	cluster.Broadcast(e.node, wire.RelayLines, wire.RelayLine{Lobby: lobby, Line: line})
}

// OnRelayLine listens for the other edges' lines.
func (e *Edges) OnRelayLine(handle func(lobby, line string)) error {
	return cluster.Listen(e.node, wire.RelayLines, func(_ string, l wire.RelayLine) { handle(l.Lobby, l.Line) })
}
