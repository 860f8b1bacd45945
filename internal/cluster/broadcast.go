package cluster

import (
	"encoding/json"
	"strings"

	"github.com/nats-io/nats.go"
)

// outboxSize bounds the broadcasts that wait for a slow NATS. Later ones are dropped.
const outboxSize = 8192

// A Topic names one kind of broadcast, with its type.
type Topic[M any] string

func (n *Node) broadcastSubject(topic string) string { return n.subject("broadcast." + topic + ".") }

// Listen hears a topic from the other nodes, one message at a time and in each sender's
// order. The sender is given by its ID.
func Listen[M any](n *Node, topic Topic[M], handle func(from string, m M)) error {
	prefix := n.broadcastSubject(string(topic))
	return n.subscribe(prefix+"*", func(msg *nats.Msg) {
		from := strings.TrimPrefix(msg.Subject, prefix)
		if from == n.Self.ID {
			return
		}
		var m M
		if err := json.Unmarshal(msg.Data, &m); err != nil {
			n.Log.Warn("a node's message cannot be read", "topic", topic, "error", err)
			return
		}
		handle(from, m)
	})
}

// Broadcast tells the other nodes, at most once. It never blocks, so a later [Call] may
// overtake it.
func Broadcast[M any](n *Node, topic Topic[M], m M) {
	select {
	case n.outbox <- n.broadcast(string(topic), m):
	default:
	}
}

func (n *Node) broadcast(topic string, m any) *nats.Msg {
	data, err := json.Marshal(m)
	if err != nil {
		n.Log.Error("a message cannot be written", "topic", topic, "error", err)
	}
	return &nats.Msg{Subject: n.broadcastSubject(topic) + n.Self.ID, Data: data}
}

func (n *Node) sendBroadcasts() {
	for {
		select {
		case msg := <-n.outbox:
			if err := n.Conn.PublishMsg(msg); err != nil && n.Conn.IsConnected() {
				n.Log.Warn("a message was not sent", "subject", msg.Subject, "error", err)
			}
		case <-n.life.Done():
			return
		}
	}
}

// subscribe returns once the server knows of the subscription, if it is in reach.
func (n *Node) subscribe(subject string, handle nats.MsgHandler) error {
	_, err := n.Conn.Subscribe(subject, handle)
	if err == nil && n.Connected() {
		_ = n.Conn.FlushTimeout(tryTime) // a reconnection subscribes again
	}
	return err
}
