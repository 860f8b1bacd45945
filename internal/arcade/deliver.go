package arcade

import (
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/protocol"
)

const (
	deliveryTopic = "deliveries"
	receiptTopic  = "receipts"
	receiptsEvery = 200 * time.Millisecond
)

// Packets is one of a game's own messages, in each encoding. A pointer to it is the
// payload of a [room.Custom] event, for a message from another node.
type Packets [protocol.Protobuf + 1][]byte

// A Message is one of a game's own, and the payload of a [room.Custom] event.
type Message interface{ Packets() Packets }

// A delivery is a game's message or line, on its way to the other nodes.
type delivery struct {
	From    room.Person
	To      accounts.Audience
	Line    string   `json:",omitempty"`
	Packets *Packets `json:",omitempty"`
	Bytes   int      `json:",omitempty"`
}

// Send sends a game's message of so many bytes to an audience, at the visit's cost.
func (a *Arcade) Send(v *Visit, to accounts.Audience, message Message, bytes int) {
	d := delivery{From: v.Person(), To: to, Bytes: bytes}
	if a.Cluster != nil {
		d.Packets = new(message.Packets())
	}
	a.deliver(v, d, room.Event{Kind: room.Custom, Payload: message})
}

// Notify is Send for a line of text. While the visit is muted, only its own
// person gets it.
func (a *Arcade) Notify(v *Visit, to accounts.Audience, line string) {
	if v.Mute().InForce() {
		to.ID = v.Record().ID
	}
	d := delivery{From: v.Person(), To: to, Line: line}
	a.deliver(v, d, d.notice())
}

func (d delivery) notice() room.Event {
	return room.Event{Kind: room.Notice, From: room.Party{Person: d.From}, Text: d.Line}
}

func (a *Arcade) deliver(v *Visit, d delivery, event room.Event) {
	v.Payer().Owe(limits.Delivery, a.deliverHere(d, event))
	if a.Cluster != nil && d.To.Anyone {
		cluster.Broadcast(a.Cluster, deliveryTopic, d)
	}
}

func (a *Arcade) deliverHere(d delivery, event room.Event) (reached int) {
	audience := a.People.Among(d.To)
	for _, p := range audience {
		p.SendSized(event, d.Bytes)
	}
	return len(audience)
}

// receipts count whom the deliveries from other nodes have reached, which their senders pay for.
type receipts struct {
	mu      sync.Mutex
	reached map[string]map[int64]int // by node, then by sender
}

func (a *Arcade) hearDelivery(node string, d delivery) {
	event := d.notice()
	if d.Packets != nil {
		event = room.Event{Kind: room.Custom, Payload: d.Packets}
	}
	reached := a.deliverHere(d, event)
	if reached == 0 {
		return
	}
	r := &a.receipts
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reached == nil {
		r.reached = map[string]map[int64]int{}
		time.AfterFunc(receiptsEvery, a.sendReceipts)
	}
	if r.reached[node] == nil {
		r.reached[node] = map[int64]int{}
	}
	r.reached[node][d.From.ID] += reached
}

func (a *Arcade) sendReceipts() {
	a.receipts.mu.Lock()
	defer a.receipts.mu.Unlock()
	cluster.Broadcast(a.Cluster, receiptTopic, a.receipts.reached)
	a.receipts.reached = nil
}

func (a *Arcade) hearReceipts(_ string, reached map[string]map[int64]int) {
	for sender, count := range reached[a.Cluster.Self.ID] {
		if connections := a.People.Connections(sender); len(connections) > 0 {
			a.payerOf(connections[0]).Owe(limits.Delivery, count)
		}
	}
}
