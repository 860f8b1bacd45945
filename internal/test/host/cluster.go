package host

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/slowlink"
)

// A Cluster is NATS servers and nodes, each a process that can be killed, frozen and cut off.
type Cluster struct {
	Brokers []*Broker
	// Nodes are in the order of their first start. The first is the home.
	Nodes []*Node
	// Program is what the next new node runs.
	Program string

	t testing.TB
}

// A Node is a server in a cluster.
type Node struct {
	*Host
	wires
	Name string
}

// StartCluster starts NATS, as one server or as a cluster of three, with no nodes yet.
func StartCluster(t testing.TB, programs Programs, brokers int) *Cluster {
	t.Helper()
	return &Cluster{Brokers: startBrokers(t, programs.NATS(), brokers), Program: programs.Hovershell(), t: t}
}

// Add starts a node. The first is the home, and the rest get its host keys.
func (c *Cluster) Add(name, role string, flags ...string) *Node {
	c.t.Helper()
	return c.add(name, role, flags, func(flags ...string) *Host { return spawn(c.t, c.Program, flags) })
}

func (c *Cluster) add(name, role string, flags []string, start func(flags ...string) *Host) *Node {
	c.t.Helper()
	node := &Node{Name: name}
	var urls []string
	for _, broker := range c.Brokers {
		urls = append(urls, connect(c.t, &node.wires, &broker.wires, broker.client))
	}
	own := []string{"--home"}
	if len(c.Nodes) > 0 {
		own = []string{"--data", c.Nodes[0].CopyHostKeys()}
	}
	node.Host = start(slices.Concat([]string{"--node", name, "--role", role, "--nats", strings.Join(urls, ","), "--ssh", FreeAddress(c.t), "--http", FreeAddress(c.t)}, flags, own)...)
	c.Nodes = append(c.Nodes, node)
	return node
}

// CopyHostKeys returns a new data folder for another edge of the same cluster.
func (h *Host) CopyHostKeys() (folder string) {
	t := h.t
	t.Helper()
	folder = t.TempDir()
	keys, err := filepath.Glob(filepath.Join(h.Data, "ssh_host_*"))
	must(t, err)
	for _, key := range keys {
		must(t, os.Link(key, filepath.Join(folder, filepath.Base(key))))
	}
	return folder
}

// wires are the links that lead to and from one process.
type wires []*slowlink.Link

// connect returns the URL by which one process reaches an address of another.
func connect(t testing.TB, from, to *wires, address string) string {
	link := slowlink.Start(t, address, slowlink.Shape{})
	*from, *to = append(*from, link), append(*to, link)
	return "nats://" + link.Addr()
}

// CutOff lets nothing through to or from any NATS server. Connections stay open, and players' are untouched.
func (w *wires) CutOff() {
	for _, link := range *w {
		link.Stall()
	}
}

// Reconnect ends CutOff. What was on the way arrives late.
func (w *wires) Reconnect() {
	for _, link := range *w {
		link.Resume()
	}
}
