package arcade

import (
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/protocol"
)

// A Message is one of a game's own, and the payload of a [room.Custom] event.
type Message interface{ Packets() Packets }

// Packets is a message in each encoding. A pointer to it is a [Message] from another process.
type Packets [protocol.Protobuf + 1][]byte

// Packets returns a copy.
func (p *Packets) Packets() Packets { return *p }

// A Delivery is a game's message of so many bytes, or else a line.
type Delivery struct {
	From    room.Person
	To      accounts.Audience
	Message Message
	Bytes   int
	Line    string
}

// Send sends a game's message of so many bytes to an audience, at the visit's cost.
func (a *Arcade) Send(v *Visit, to accounts.Audience, message Message, bytes int) {
	a.deliver(v, Delivery{From: v.Person(), To: to, Message: message, Bytes: bytes})
}

// Notify is Send for a line of text. While the visit is muted, only its own
// person gets it.
func (a *Arcade) Notify(v *Visit, to accounts.Audience, line string) {
	if v.Mute().InForce() {
		to.ID = v.Record().ID
	}
	a.deliver(v, Delivery{From: v.Person(), To: to, Line: line})
}

func (a *Arcade) deliver(v *Visit, d Delivery) {
	v.Payer().Owe(limits.Delivery, a.DeliverHere(d))
	if d.To.Anyone {
		a.Peers.Forwarder.Forward(d)
	}
}

// DeliverHere returns how many connections of this process a delivery has reached.
func (a *Arcade) DeliverHere(d Delivery) (reached int) {
	event := room.Event{Kind: room.Custom, Payload: d.Message}
	if d.Message == nil {
		event = room.Event{Kind: room.Notice, From: room.Party{Person: d.From}, Text: d.Line}
	}
	audience := a.People.Among(d.To)
	for _, p := range audience {
		p.SendSized(event, d.Bytes)
	}
	return len(audience)
}

// ChargeDeliveries has a sender pay for the connections that they have reached on another process.
func (a *Arcade) ChargeDeliveries(sender int64, reached int) {
	if connections := a.People.Connections(sender); len(connections) > 0 {
		a.payerOf(connections[0]).Owe(limits.Delivery, reached)
	}
}
