// Package broker runs real NATS servers with JetStream inside a test, on loopback.
package broker

import (
	"fmt"
	"net"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/hovershell/hovershell/internal/cluster"
)

const patience = 30 * time.Second

// A Broker is one NATS server, or a cluster of them. It stops with its test.
type Broker struct {
	// URLs has one for each server.
	URLs []string

	t       testing.TB
	options []*server.Options
	servers []*server.Server
}

// Start runs one server. The changes may add credentials or TLS.
func Start(t testing.TB, changes ...func(*server.Options)) *Broker {
	t.Helper()
	b := &Broker{t: t}
	b.add(changes...)
	return b
}

// StartCluster runs three servers, and waits until they have a leader. They do not tell
// clients of each other, so a client uses only the addresses that it is given.
func StartCluster(t testing.TB) *Broker {
	t.Helper()
	b := &Broker{t: t}
	// A server needs a route before it starts, so the first is given its own.
	var route string
	for i := range 3 {
		b.add(func(o *server.Options) {
			o.Cluster = server.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: server.RANDOM_PORT, NoAdvertise: true}
			if i == 0 {
				o.Cluster.Port = FreePort(t)
				route = fmt.Sprintf("nats://127.0.0.1:%d", o.Cluster.Port)
			}
			o.Routes = server.RoutesFromStr(route)
		})
		b.options[i].Cluster.Port = b.servers[i].ClusterAddr().Port
	}
	for _, o := range b.options {
		o.Routes = nil
		for _, s := range b.servers {
			o.Routes = append(o.Routes, server.RoutesFromStr("nats://"+s.ClusterAddr().String())...)
		}
	}
	led := func(s *server.Server) bool { return len(s.JetStreamClusterPeers()) == len(b.servers) }
	for deadline := time.Now().Add(patience); !slices.ContainsFunc(b.servers, led); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the NATS servers elected no leader")
		}
	}
	return b
}

// FreePort returns a port of the loopback address that was free a moment ago.
func FreePort(t testing.TB) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

func (b *Broker) add(changes ...func(*server.Options)) {
	i := len(b.servers)
	options := &server.Options{
		ServerName: fmt.Sprint("nats-", i), Host: "127.0.0.1", Port: server.RANDOM_PORT,
		JetStream: true, StoreDir: b.t.TempDir(), NoLog: true, NoSigs: true,
	}
	for _, change := range changes {
		change(options)
	}
	b.options, b.servers = append(b.options, options), append(b.servers, nil)
	b.Restart(i)
	b.t.Cleanup(func() { b.Stop(i) })
	options.Port = b.servers[i].Addr().(*net.TCPAddr).Port
	b.URLs = append(b.URLs, b.servers[i].ClientURL())
}

// LeafURL is where the first server takes leaf nodes, if a change has given it a port for them.
func (b *Broker) LeafURL() *url.URL {
	return &url.URL{Scheme: "nats", Host: fmt.Sprint("127.0.0.1:", b.options[0].LeafNode.Port)}
}

// Stop shuts down the server with an index in URLs.
func (b *Broker) Stop(i int) {
	b.servers[i].Shutdown()
	b.servers[i].WaitForShutdown()
}

// Restart starts a stopped server again, with its address and its disk.
func (b *Broker) Restart(i int) {
	b.t.Helper()
	s, err := server.NewServer(b.options[i].Clone())
	if err != nil {
		b.t.Fatal(err)
	}
	s.Start()
	b.servers[i] = s
	if !s.ReadyForConnections(patience) {
		b.t.Fatal("NATS did not start")
	}
}

// Join adds a node, which closes with the test.
func (b *Broker) Join(t testing.TB, self cluster.Peer) *cluster.Node {
	t.Helper()
	node, err := cluster.Join(t.Context(), cluster.Config{URLs: b.URLs, Self: self})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(node.Close)
	return node
}
