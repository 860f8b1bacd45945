package cluster_test

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/test/host"
)

func tryJoin(t *testing.T, config cluster.Config) error {
	node, err := cluster.Join(t.Context(), config)
	if err == nil {
		t.Cleanup(node.Close)
	}
	return err
}

func mustSay(t *testing.T, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("got %v, want %q", err, says)
	}
}

func names(node *cluster.Node) (all []string) {
	for _, peer := range node.Peers() {
		all = append(all, peer.Name)
	}
	return all
}

func TestANodeThatDoesNotFitIsRefusedByName(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	config := func(name string, change func(*cluster.Config)) cluster.Config {
		c := cluster.Config{URLs: b.URLs, Self: cluster.Peer{Name: name, Edge: true}, Games: []string{"tanks", "snakes"}, HostKeys: []string{"key"}}
		change(&c)
		return c
	}
	first, err := cluster.Join(t.Context(), config("first", func(c *cluster.Config) { c.Self.Home = true }))
	must(t, err)
	defer first.Close()
	for says, change := range map[string]func(*cluster.Config){
		`named "first" is running already`:          func(c *cluster.Config) { c.Self.Name = "first" },
		`"first" is the home already`:               func(c *cluster.Config) { c.Self.Home = true },
		`"first" has tanks, snakes`:                 func(c *cluster.Config) { c.Games = []string{"tanks"} },
		`keys differ from those of the node "first`: func(c *cluster.Config) { c.HostKeys = []string{"other"} },
		`"first" has --private`:                     func(c *cluster.Config) { c.Private = true },
	} {
		mustSay(t, tryJoin(t, config("second", change)), says)
		if got := names(first); len(got) != 1 {
			t.Errorf("after %q, the cluster has %v", says, got)
		}
	}
	must(t, tryJoin(t, config("second", func(c *cluster.Config) {
		c.Self, c.HostKeys, c.Games = cluster.Peer{Name: "second", Rooms: true, Version: "next"}, nil, []string{"snakes", "tanks"}
	})))
}

func TestANATSThatCannotServeIsRefused(t *testing.T) {
	t.Parallel()
	plain := broker.Start(t, func(o *server.Options) { o.JetStream = false })
	mustSay(t, tryJoin(t, cluster.Config{URLs: plain.URLs}), "--jetstream")

	old, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = old.Close() })
	go func() {
		if conn, err := old.Accept(); err == nil {
			defer conn.Close()
			fmt.Fprint(conn, `INFO {"version":"2.9.25","headers":true,"max_payload":1048576}`+"\r\n")
			for buffer := make([]byte, 4096); err == nil; fmt.Fprint(conn, "PONG\r\n") {
				_, err = conn.Read(buffer)
			}
		}
	}()
	mustSay(t, tryJoin(t, cluster.Config{URLs: []string{old.Addr().String()}}), "2.9.25 is too old")
}

func TestNodesThatStartAtOnceAllMeet(t *testing.T) {
	t.Parallel()
	b := broker.StartCluster(t)
	nodes := make([]*cluster.Node, 6)
	var starts errgroup.Group
	for i := range nodes {
		starts.Go(func() (err error) {
			if nodes[i], err = cluster.Join(t.Context(), cluster.Config{URLs: b.URLs, Self: cluster.Peer{Name: fmt.Sprint("n", i)}}); err != nil {
				return err
			}
			t.Cleanup(nodes[i].Close)
			stream, err := nodes[i].Stream(t.Context(), jetstream.StreamConfig{Name: "hovershell-test"})
			if err == nil && stream.CachedInfo().Config.Replicas != 3 {
				return errors.New("the stream is not replicated")
			}
			return err
		})
	}
	must(t, starts.Wait())
	numbers := map[int]bool{}
	for _, node := range nodes {
		numbers[node.Self.Number] = true
		host.Eventually(t, "all to meet", func() bool { return len(node.Peers()) == len(nodes) })
	}
	if len(numbers) != len(nodes) {
		t.Errorf("the numbers are %v", numbers)
	}
	nodes[0].Stop()
	host.Eventually(t, "the stop to be heard", func() bool { return nodes[1].Peers()[0].Stopping })
	nodes[0].Close()
	host.Eventually(t, "the node to be gone", func() bool { return !slices.Contains(names(nodes[1]), "n0") })
}

func TestAKilledHomeComesBackUnderItsName(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	killed, edge := pair(t, b)
	killed.Conn.Close() // so that it gives nothing up
	again := b.Join(t, cluster.Peer{Name: "home", Home: true})
	must(t, cluster.Serve(again, "repeat", repeat))
	_, err := cluster.Call[int, string](t.Context(), edge, cluster.Home, "repeat", 1)
	must(t, err)
	host.Eventually(t, "the killed node to be dropped", func() bool { return len(edge.Peers()) == 2 })
}

func TestANodeLearnsThatItsNameWasTaken(t *testing.T) {
	t.Parallel()
	node := broker.Start(t).Join(t, cluster.Peer{Name: "a"})
	leases, err := node.JS.KeyValue(t.Context(), "hovershell-nodes")
	must(t, err)
	_, err = leases.PutString(t.Context(), "name.a", `{"Name":"a","ID":"LATER"}`)
	must(t, err)
	mustSay(t, <-node.Lost(), "took its place")
}

func TestAllRecoversWhenNATSComesBack(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	home, edge := pair(t, b)
	must(t, cluster.Serve(home, "repeat", repeat))
	ask := func() error {
		_, err := cluster.Call[int, string](t.Context(), edge, cluster.Home, "repeat", 1)
		return err
	}
	b.Stop(0)
	host.Eventually(t, "the others to be dropped", func() bool { return len(edge.Peers()) == 1 })
	if err := ask(); edge.Connected() || !errors.Is(err, cluster.ErrAway) {
		t.Errorf("with NATS away: connected %v, %v", edge.Connected(), err)
	}
	b.Restart(0)
	host.Eventually(t, "an answer", func() bool { return ask() == nil })
	leases, err := edge.JS.KeyValue(t.Context(), "hovershell-nodes")
	must(t, err)
	renewals, err := leases.Watch(t.Context(), "home", jetstream.UpdatesOnly())
	must(t, err)
	<-renewals.Updates()
	mustSay(t, tryJoin(t, cluster.Config{URLs: b.URLs, Self: cluster.Peer{Name: "other", Home: true}}), "is the home already")
}
