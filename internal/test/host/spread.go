package host

import (
	"net"
	"os"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/test/slowlink"
)

var clustered = Programs(os.Getenv("HOVERSHELL_TEST_CLUSTER"))

// Either chooses what to expect, where one process and a cluster rightly differ.
func Either[T any](ofOne, ofCluster T) T {
	if clustered == "" {
		return ofOne
	}
	return ofCluster
}

// oneOrCluster starts a server as one process, or as a cluster in which players share a node with
// neither their room nor the database. Its addresses are those of a balancer in front of two edges.
func oneOrCluster(t testing.TB, flags []string, start func(flags ...string) *Host) *Host {
	t.Helper()
	if clustered == "" {
		return start(flags...)
	}
	ssh, web := slowlink.Start(t, "", slowlink.Shape{}), slowlink.Start(t, "", slowlink.Shape{})
	_, port, _ := net.SplitHostPort(ssh.Addr())
	flags = append([]string{"--public-ssh", ":" + port}, flags...)
	c := StartCluster(t, clustered, 1)
	home := c.add("home", "edge", flags, start)
	c.add("rooms", "rooms", flags, start)
	edges := []string{"east", "west"}
	// Each edge counts its own connections.
	if slices.Contains(flags, "--max-players") || slices.Contains(flags, "--max-per-ip") {
		edges = edges[:1]
	}
	var sshTargets, webTargets []string
	for _, name := range edges {
		edge := c.add(name, "edge", flags, start)
		sshTargets, webTargets = append(sshTargets, edge.SSH), append(webTargets, edge.HTTP)
	}
	ssh.Balance(sshTargets...)
	web.Balance(webTargets...)

	h := &Host{SSH: ssh.Addr(), HTTP: web.Addr(), Data: home.Data, t: t, stop: func() error { return nil }}
	for _, node := range slices.Backward(c.Nodes) {
		h.nodes = append(h.nodes, node.Host)
	}
	return h
}

// Unreachable is what Chromium logs for a server that has stopped. A balancer takes the connection first.
func Unreachable() string { return Either("ERR_CONNECTION_REFUSED", "net::ERR_") }
