package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/prometheus/procfs"

	"github.com/hovershell/hovershell/sim"
)

var brokerListening = regexp.MustCompile(`Listening for client connections on (\S+)`)

// A cluster is a broker, a home that runs every room, and the edges that hold every client.
type cluster struct {
	url    string
	broker *running
	home   *child
	edges  []*child
	// started is in the order of starting.
	started []*running
}

func (c *cluster) start(ctx context.Context, o Options, folder string) error {
	// The parts are stopped in order, since nodes need the broker to the end.
	ctx = context.WithoutCancel(ctx)
	broker, match, err := startProcess(ctx, brokerListening, o.NATSServer, "--addr", "127.0.0.1", "--port", "-1", "--jetstream", "--store_dir", folder)
	if err != nil {
		return fmt.Errorf("--nats-server did not start: %w", err)
	}
	c.url, c.broker, c.started = "nats://"+match[1], broker, []*running{broker}
	node := func(name, data string, flags ...string) (*child, error) {
		node, err := startChild(ctx, slices.Concat(o.serve(filepath.Join(folder, data)), flags, []string{"--nats", c.url, "--node", name})...)
		if err != nil {
			return nil, fmt.Errorf("the node %s did not start: %w", name, err)
		}
		c.started = append(c.started, node.running)
		return node, nil
	}
	if c.home, err = node("home", "home", "--home", "--role", "rooms"); err != nil {
		return err
	}
	for i := range o.Edges {
		// With one folder they have the same host keys.
		edge, err := node(fmt.Sprint("edge", i), "edges", "--role", "edge")
		if err != nil {
			return err
		}
		c.edges = append(c.edges, edge)
	}
	return nil
}

func (c *cluster) stop() {
	for _, p := range slices.Backward(c.started) {
		p.stop()
	}
}

// A clusterSample is the counters of all the processes added up, with the home's ticks.
type clusterSample struct {
	sample
	homeSeconds, brokerSeconds float64
}

func (c *cluster) sample(ctx context.Context) (s clusterSample, err error) {
	if s.sample, err = c.home.sample(ctx); err != nil {
		return s, err
	}
	s.homeSeconds = s.cpuSeconds
	for _, edge := range c.edges {
		one, err := edge.sample(ctx)
		if err != nil {
			return s, err
		}
		s.cpuSeconds, s.rssBytes = s.cpuSeconds+one.cpuSeconds, s.rssBytes+one.rssBytes
	}
	// NATS reports only its CPU of the moment.
	broker, err := procfs.NewProc(c.broker.pid)
	if err != nil {
		return s, fmt.Errorf("read the broker's CPU time: %w", err)
	}
	stat, err := broker.Stat()
	s.brokerSeconds = stat.CPUTime()
	s.cpuSeconds, s.rssBytes = s.cpuSeconds+s.brokerSeconds, s.rssBytes+float64(stat.ResidentMemory())
	return s, err
}

// measureCluster fills in the cluster's side of a report.
func (c *clientPool) measureCluster(ctx context.Context, progress io.Writer) (r ClusterReport, err error) {
	const label = "cluster"
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var nodes cluster
	defer nodes.stop()
	if err := nodes.start(ctx, c.options, c.folder); err != nil {
		return r, err
	}
	release, err := c.options.placeOnCores(nodes.edges[0].pid, nodes.home.pid, nodes.broker.pid)
	defer release()
	if err != nil {
		return r, err
	}
	empty, err := nodes.sample(ctx)
	if err != nil {
		return r, err
	}

	fmt.Fprintf(progress, "%s: connecting %d clients\n", label, c.options.clients())
	c.edges, c.fail = nodes.edges, cancel
	defer c.leave()
	if err := c.gather(ctx); err != nil {
		return r, err
	}
	if err := pause(ctx, warmUp); err != nil {
		return r, err
	}
	before, err := nodes.sample(ctx)
	if err != nil {
		return r, err
	}
	seen, err := c.observe(ctx, label, progress)
	if err != nil {
		return r, err
	}
	after, err := nodes.sample(ctx)
	if err != nil {
		return r, err
	}
	admitted := c.meter.admitted(c.options)
	r.Clients, r.Cluster = admitted.clients(), newFigures(admitted, c.game.TickRate, empty.sample, before.sample, after.sample, seen)
	percent := 100 / after.at.Sub(before.at).Seconds()
	r.RoomsCPU, r.BrokerCPU = percent*(after.homeSeconds-before.homeSeconds), percent*(after.brokerSeconds-before.brokerSeconds)
	r.EdgesCPU = r.Cluster.CPUPercent - r.RoomsCPU - r.BrokerCPU

	// These come after the measurement, because they cost CPU.
	fmt.Fprintf(progress, "%s: counting messages\n", label)
	if r.Traffic, err = countTraffic(ctx, nodes.url, c.options.Time); err == nil && c.options.Profile != "" {
		fmt.Fprintf(progress, "%s: profiling an edge, and then the rooms into %s.rooms\n", label, c.options.Profile)
		err = errors.Join(nodes.edges[0].profile(ctx, c.options.Time, c.options.Profile), nodes.home.profile(ctx, c.options.Time, c.options.Profile+".rooms"))
	}
	return r, err
}

// compareCluster measures one server, and then a cluster under the same load.
func compareCluster(ctx context.Context, game sim.Game, o Options, progress io.Writer) (ClusterReport, error) {
	folder, err := os.MkdirTemp("", "hovershell-bench")
	if err != nil {
		return ClusterReport{}, err
	}
	defer os.RemoveAll(folder)
	alone := &clientPool{game: game, options: o, folder: folder}
	alone.options.Profile = ""
	single, err := alone.measure(ctx, "one server", progress, o.serve(filepath.Join(folder, "single"))...)
	if err != nil {
		return ClusterReport{}, err
	}
	r, err := (&clientPool{game: game, options: o, folder: folder}).measureCluster(ctx, progress)
	r.Single, r.CPURatio = single, ratio(r.Cluster.CPUMicrosATick, single.CPUMicrosATick)
	return r, err
}
