package online

import (
	"encoding/json"
	"maps"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
)

// heartbeatEvery bounds how long a lost order goes unnoticed.
const heartbeatEvery = time.Second

// orders are broadcast at most once, and numbered, so that a node knows when it has missed one.
type orders struct {
	node     *cluster.Node
	handlers map[string]func(json.RawMessage) // by the order's name
	// missed must not block.
	missed func()

	// sending keeps orders in the order of their numbers.
	sending sync.Mutex
	sent    uint64

	// obeying is held while an order is dealt with.
	obeying sync.Mutex
	senders map[string]sender // by the node's ID
}

type sender struct {
	seq     uint64
	heardAt time.Time
}

func newOrders(node *cluster.Node, missed func()) *orders {
	return &orders{node: node, missed: missed, handlers: map[string]func(json.RawMessage){}, senders: map[string]sender{}}
}

// obey is called before start. Orders are obeyed one at a time, so the handler must not wait for the network.
func obey[M any](o *orders, order wire.OrderKind[M], handle func(M)) {
	o.handlers[string(order)] = func(body json.RawMessage) {
		var m M
		if err := json.Unmarshal(body, &m); err != nil {
			o.node.Log.Warn("a node's order cannot be read", "order", order, "error", err)
			return
		}
		handle(m)
	}
}

// give sends an order to the other nodes.
func give[M any](o *orders, order wire.OrderKind[M], m M) {
	body, err := json.Marshal(m)
	if err != nil {
		o.node.Log.Error("an order cannot be written", "order", order, "error", err)
		return
	}
	o.sending.Lock()
	defer o.sending.Unlock()
	o.sent++
	cluster.Broadcast(o.node, wire.Orders, wire.NumberedOrder{Seq: o.sent, Name: string(order), Body: body})
}

func (o *orders) start() error {
	reconnects, homes := o.node.Conn.Stats().Reconnects, o.homeIDs()
	go retry.Every(o.node.Life(), stepEvery, func() {
		// A home that has started again may have a restored database.
		if now := o.homeIDs(); now != homes && now != "" {
			homes = now
			o.missed()
		}
		// The sender of what was missed may have stopped meanwhile.
		if now := o.node.Conn.Stats().Reconnects; now != reconnects && o.node.Connected() {
			reconnects = now
			o.missed()
		}
	})
	go retry.Every(o.node.Life(), heartbeatEvery, func() {
		o.sendHeartbeat()
		o.obeying.Lock()
		defer o.obeying.Unlock()
		maps.DeleteFunc(o.senders, func(_ string, s sender) bool { return time.Since(s.heardAt) > rememberFor })
	})
	return cluster.Listen(o.node, wire.Orders, o.receive)
}

// homeIDs lists the homes in reach. A killed one stays in the list for a moment, beside its successor.
func (o *orders) homeIDs() (ids string) {
	for _, peer := range o.node.Peers() {
		if peer.Home {
			ids += peer.ID
		}
	}
	return ids
}

// sendHeartbeat returns the number of the last order.
func (o *orders) sendHeartbeat() uint64 {
	o.sending.Lock()
	defer o.sending.Unlock()
	if o.sent > 0 {
		cluster.Broadcast(o.node, wire.Orders, wire.NumberedOrder{Seq: o.sent})
	}
	return o.sent
}

func (o *orders) receive(node string, order wire.NumberedOrder) {
	o.obeying.Lock()
	defer o.obeying.Unlock()
	expected := o.senders[node].seq
	if order.Name != "" {
		expected++
	}
	if order.Seq != expected {
		o.missed()
	}
	o.senders[node] = sender{order.Seq, time.Now()}
	if handle := o.handlers[order.Name]; handle != nil { // a newer release may have more
		handle(order.Body)
	}
}

func (o *orders) obeyedUpTo(node string) uint64 {
	o.obeying.Lock()
	defer o.obeying.Unlock()
	return o.senders[node].seq
}
