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

// A card is what a node that starts shows to each live one, and gets in return.
type card struct {
	Peer
	Games, HostKeys []string
	Private         bool
}

// fits says why a node cannot serve beside another.
func (c card) fits(other card) error {
	differ := func(a, b []string) bool {
		return !slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
	}
	switch {
	case differ(c.Games, other.Games):
		return fmt.Errorf("this node has the games %s, but the node %q has %s: every node needs the same games",
			strings.Join(c.Games, ", "), other.Name, strings.Join(other.Games, ", "))
	case c.Edge && other.Edge && differ(c.HostKeys, other.HostKeys):
		return fmt.Errorf("this node's SSH host keys differ from those of the node %q, so ssh would warn players of an attack: "+
			"copy the ssh_host_* files from that node's --data folder to this one's", other.Name)
	case c.Edge && other.Edge && c.Private != other.Private:
		return fmt.Errorf("only one of this node and the node %q has --private: every node that takes players needs it, or none", other.Name)
	}
	return nil
}

func (n *Node) answerPeers(own card) error {
	return errors.Join(
		Listen(n, beatTopic, func(_ string, beat heartbeat) { n.heard(beat) }),
		Serve(n, "meet", func(_ context.Context, other card) (card, error) {
			if own.fits(other) == nil {
				n.heard(heartbeat{Peer: other.Peer})
			}
			now := own
			now.Peer = n.roster.get(own.ID)
			return now, nil
		}))
}

// meetPeers leaves this node and every live one known to each other.
func (n *Node) meetPeers(ctx context.Context, bucket jetstream.KeyValue, own card) error {
	var claims []*claim
	err := persist(ctx, func(ctx context.Context) (err error) {
		claims, err = namedNodes(ctx, bucket)
		return err
	})
	if err != nil {
		return fmt.Errorf("list the nodes: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, tryTime)
	defer cancel()
	var meetings errgroup.Group
	for _, claim := range claims {
		meetings.Go(func() error {
			other, err := Call[card, card](ctx, n, claim.ID, "meet", own)
			if err != nil {
				return nil // it is dead, or is starting and will call this one
			}
			if err = own.fits(other); err == nil {
				n.heard(heartbeat{Peer: other.Peer})
			}
			return err
		})
	}
	return meetings.Wait()
}

func namedNodes(ctx context.Context, bucket jetstream.KeyValue) (claims []*claim, err error) {
	keys, err := bucket.Keys(ctx)
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		if strings.HasPrefix(key, namePrefix) {
			found, err := readClaim(ctx, bucket, key)
			if err != nil {
				return nil, err
			}
			claims = append(claims, found)
		}
	}
	return claims, nil
}
