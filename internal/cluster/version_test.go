package cluster_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/slowlink"
)

// Version 1 is tested with its real binary, in internal/test/compat.

func joinAs(t *testing.T, urls []string, name string, version int) *cluster.Node {
	t.Helper()
	node, err := cluster.Join(t.Context(), cluster.Config{URLs: urls, Self: cluster.Peer{Name: name, Home: name == "home"}, WireVersion: version})
	must(t, err)
	t.Cleanup(node.Close)
	return node
}

func TestANodeOfAnotherVersionIsRefusedUntilTheOthersAreGone(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	first := joinAs(t, b.URLs, "home", 2)
	// The version is the cause that is named, though the name and the home are taken too.
	err := tryJoin(t, cluster.Config{URLs: b.URLs, Self: cluster.Peer{Name: "home", Home: true}, WireVersion: 3})
	mustSay(t, err, `the node "home" runs another release, whose messages between nodes are version 2 while this node's are version 3`)
	if got := names(first); len(got) != 1 || len(first.Lost()) > 0 {
		t.Errorf("the first node has the peers %v, and %d reasons to stop", got, len(first.Lost()))
	}
	first.Conn.Close() // so that its leases stay
	joinAs(t, b.URLs, "next", 3)
}

func TestANodeThatComesBackToAnotherVersionIsNotHeardAndStops(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	link := slowlink.Start(t, strings.TrimPrefix(b.URLs[0], "nats://"), slowlink.Shape{})
	away := joinAs(t, []string{"nats://" + link.Addr()}, "away", 2)
	link.Stall()
	home, edge := joinAs(t, b.URLs, "home", 3), joinAs(t, b.URLs, "edge", 3)
	heard := make(chan string, 2)
	must(t, cluster.Listen(home, "name", func(_, name string) { heard <- name }))
	must(t, cluster.Serve(home, "name", func(_ context.Context, name string) (string, error) {
		heard <- name
		return name, nil
	}))

	link.Resume()
	mustSay(t, <-away.Lost(), "version 3 while this node's are version 2")
	host.Eventually(t, "NATS to be back", away.Connected)
	cluster.Broadcast(away, "name", "away")
	if _, err := cluster.Call[string, string](t.Context(), away, home.Self.ID, "name", "away"); !errors.Is(err, cluster.ErrAway) {
		t.Errorf("a call to another version got %v", err)
	}
	away.Close() // which sends its broadcasts
	cluster.Broadcast(edge, "name", "edge")
	if first := <-heard; first != "edge" {
		t.Errorf("the home heard from %s", first)
	}
	if got := names(home); !slices.Equal(got, []string{"edge", "home"}) || len(home.Lost())+len(edge.Lost()) > 0 {
		t.Errorf("the home has the peers %v, or a node that stayed was told to stop", got)
	}
}
