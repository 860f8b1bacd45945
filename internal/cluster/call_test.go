package cluster_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pair(t *testing.T, b *broker.Broker) (home, edge *cluster.Node) {
	edge = b.Join(t, cluster.Peer{Name: "edge", Edge: true})
	return b.Join(t, cluster.Peer{Name: "home", Home: true}), edge
}

func repeat(_ context.Context, n int) (string, error) { return strings.Repeat("ab", n), nil }

func TestAnAnswerMayHaveAnySize(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(testing.TB) *broker.Broker{
		"one server": func(t testing.TB) *broker.Broker { return broker.Start(t) }, "three": broker.StartCluster,
	} {
		t.Run(name, func(t *testing.T) {
			home, edge := pair(t, start(t))
			must(t, cluster.Serve(home, "repeat", repeat))
			for _, n := range []int{0, 3, 1_300_000} {
				for _, from := range []*cluster.Node{home, edge} {
					got, err := cluster.Call[int, string](t.Context(), from, cluster.Home, "repeat", n)
					if err != nil || got != strings.Repeat("ab", n) {
						t.Errorf("%s asked for %d: %d bytes, %v", from.Self.Name, 2*n, len(got), err)
					}
				}
			}
		})
	}
}

var errCarried = errors.New("carried")

func init() { cluster.Carry("test", errCarried) }

func TestErrorsKeepTheirIdentity(t *testing.T) {
	t.Parallel()
	home, edge := pair(t, broker.Start(t))
	failures := []error{&refusal.Error{Code: "room_full", Message: "Full."}, fmt.Errorf("deep: %w", errCarried), errors.New("plain")}
	must(t, cluster.Serve(home, "fail", func(_ context.Context, i int) (struct{}, error) { return struct{}{}, failures[i] }))
	for i, want := range failures {
		_, err := cluster.Call[int, struct{}](t.Context(), edge, home.Self.ID, "fail", i)
		refusal, _ := errors.AsType[*refusal.Error](err)
		if err.Error() != want.Error() || errors.Is(err, errCarried) != (i == 1) || (refusal != nil && refusal.Code == "room_full") != (i == 0) {
			t.Errorf("got %#v, want %#v", err, want)
		}
	}
	_, err := cluster.Call[int, struct{}](t.Context(), edge, cluster.Home, "fail", len(failures))
	mustSay(t, err, "the node home failed") // and lives on
	home.Close()
	if _, err := cluster.Call[int, struct{}](t.Context(), edge, cluster.Home, "fail", 0); !errors.Is(err, cluster.ErrAway) {
		t.Errorf("with the home gone: %v", err)
	}
}

func TestBroadcastsReachOthersInOrder(t *testing.T) {
	t.Parallel()
	home, edge := pair(t, broker.Start(t))
	heard := make(chan string, 200)
	must(t, cluster.Listen(edge, "count", func(from string, n int) { heard <- fmt.Sprint(from, n) }))
	for n := range 100 {
		cluster.Broadcast(edge, "count", -1)
		cluster.Broadcast(home, "count", n)
	}
	for n := range 100 {
		if got, want := <-heard, fmt.Sprint(home.Self.ID, n); got != want {
			t.Fatalf("heard %s, want %s", got, want)
		}
	}
}
