package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A node of wire version 1 knows nothing of versions. It is stopped through the two checks
// that it does make, with the real cause in the text that it prints.

// refuseVersion1 answers the call that such a node makes to each named one as it starts. It ignores
// an error, but gives up on a list of games that is not its own, and prints that list:
//
//	this node has the games GAMES, but the node NAME has LIST: every node needs the same games
func (n *Node) refuseVersion1() error {
	cause := fmt.Sprintf("a newer release, whose messages between nodes are version %d while this node's are version 1. "+
		"Upgrade this node. The games are not at fault, whatever follows", n.wireVersion)
	answer, _ := json.Marshal(map[string]any{"Name": n.Self.Name, "Games": []string{cause}}) // plain values
	return n.subscribe("hovershell.call."+n.Self.ID+".meet", func(call *nats.Msg) {
		n.Log.Warn("a node of an older release tried to join, and was refused")
		_ = call.Respond(answer) // if it starts anyway, it is evicted
	})
}

// listenForVersion1 keeps the last such node that was heard running.
func (n *Node) listenForVersion1() (*atomic.Pointer[Peer], error) {
	heard := new(atomic.Pointer[Peer])
	return heard, n.subscribe("hovershell.news.nodes.*", func(msg *nats.Msg) {
		var beat heartbeat
		if json.Unmarshal(msg.Data, &beat) == nil && !beat.Gone {
			heard.Store(&beat.Peer)
		}
	})
}

// evictVersion1 takes the lease on a node's number. It stops at its next renewal, and prints:
//
//	while this node was out of reach, another named NAME took its place
//
// After a failure, its next heartbeat brings another attempt.
func (n *Node) evictVersion1(bucket jetstream.KeyValue, peer Peer) {
	ctx, cancel := context.WithTimeout(n.life, tryTime)
	defer cancel()
	holder, err := readHolder(ctx, bucket, numberKey(peer.Number))
	if err != nil || holder.ID != peer.ID {
		return
	}
	self := n.asHolder()
	self.Name += fmt.Sprintf(" (a newer release, whose messages between nodes are version %d: upgrade this node)", n.wireVersion)
	value, _ := json.Marshal(self) // plain fields
	if _, err := bucket.Update(ctx, numberKey(peer.Number), value, holder.revision); err == nil {
		n.Log.Warn("a node of an older release came back, and was told to stop", "node", peer.Name)
	}
}
