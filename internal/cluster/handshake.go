package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"
)

const handshakeCall Endpoint[handshake, handshake] = "handshake"

// A handshake is what a node that starts sends to each live one, and gets in return.
type handshake struct {
	Peer
	Games    []string `json:"games"`
	HostKeys []string `json:"hostKeys,omitempty"`
	Private  bool     `json:"private,omitempty"`
}

// conflict says why a node cannot serve beside another, or is nil.
func (h handshake) conflict(other handshake) error {
	differ := func(a, b []string) bool {
		return !slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
	}
	switch {
	case differ(h.Games, other.Games):
		return fmt.Errorf("this node has the games %s, but the node %q has %s: every node needs the same games",
			strings.Join(h.Games, ", "), other.Name, strings.Join(other.Games, ", "))
	case h.Edge && other.Edge && differ(h.HostKeys, other.HostKeys):
		return fmt.Errorf("this node's SSH host keys differ from those of the node %q, so ssh would warn players of an attack: "+
			"copy the ssh_host_* files from that node's --data folder to this one's", other.Name)
	case h.Edge && other.Edge && h.Private != other.Private:
		return fmt.Errorf("only one of this node and the node %q has --private: every node that takes players needs it, or none", other.Name)
	}
	return nil
}

func (n *Node) answerHandshakes(own handshake) error {
	return errors.Join(
		Listen(n, heartbeatTopic, func(_ string, beat heartbeat) { n.onHeartbeat(beat) }),
		Serve(n, handshakeCall, func(_ context.Context, other handshake) (handshake, error) {
			if own.conflict(other) == nil {
				n.onHeartbeat(heartbeat{Peer: other.Peer})
			}
			now := own
			now.Peer = n.roster.get(own.ID)
			return now, nil
		}))
}

// shakeHands leaves this node and every live one known to each other.
func (n *Node) shakeHands(ctx context.Context, bucket jetstream.KeyValue, own handshake) error {
	nodes, err := n.compatibleNodes(ctx, bucket)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, tryTime)
	defer cancel()
	var calls errgroup.Group
	for _, node := range nodes {
		calls.Go(func() error {
			other, err := Call(ctx, n, node.ID, handshakeCall, own)
			if err != nil {
				return nil // it is dead, or is starting and will call this one
			}
			if err = own.conflict(other); err == nil {
				n.onHeartbeat(heartbeat{Peer: other.Peer})
			}
			return err
		})
	}
	return calls.Wait()
}
