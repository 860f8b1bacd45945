package bench

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"text/tabwriter"

	"github.com/hovershell/hovershell/sim"
)

// A ClusterReport is what the command prints with --nats-server. It is the run with the median ratio.
type ClusterReport struct {
	Load    string  `json:"load"`
	Machine string  `json:"machine"`
	Runs    int     `json:"runs"`
	Clients int     `json:"clients"`
	Edges   int     `json:"edges"`
	Single  Figures `json:"single"`
	// Cluster adds up the nodes and the broker, whose shares of the CPU follow.
	Cluster   Figures `json:"cluster"`
	EdgesCPU  float64 `json:"edges_cpu_percent"`
	RoomsCPU  float64 `json:"rooms_cpu_percent"`
	BrokerCPU float64 `json:"broker_cpu_percent"`
	// CPURatio is the cluster's CPU time for a client, over the single server's.
	CPURatio float64 `json:"cpu_ratio"`
	Traffic  []Flow  `json:"traffic"`
}

func runCluster(ctx context.Context, game sim.Game, o Options, load string, stdout, progress io.Writer) error {
	if _, err := exec.LookPath(o.NATSServer); err != nil {
		return fmt.Errorf("--nats-server: %w", err)
	}
	var runs []ClusterReport
	for range o.Runs {
		r, err := compareCluster(ctx, game, o, progress)
		if err != nil {
			return err
		}
		runs = append(runs, r)
		fmt.Fprintf(progress, "run %d of %d: %.2f times one server\n", len(runs), o.Runs, r.CPURatio)
	}
	slices.SortFunc(runs, func(a, b ClusterReport) int { return cmp.Compare(a.CPURatio, b.CPURatio) })
	r := runs[len(runs)/2]
	r.Load, r.Machine, r.Runs, r.Edges = load, describeMachine(), o.Runs, o.Edges
	if o.JSON {
		return json.NewEncoder(stdout).Encode(r)
	}
	return r.write(stdout)
}

func (r ClusterReport) write(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%s\n%s\n\n\tcluster\tone server\tratio\n", r.Load, r.Machine)
	both := func(name string, cluster, single float64) {
		fmt.Fprintf(table, "%s\t%.1f\t%.1f\t%.2f\n", name, cluster, single, ratio(cluster, single))
	}
	part := func(name string, percent float64) {
		fmt.Fprintf(table, "  %s\t%.1f\t\t%.2f\n", name, percent, ratio(percent, r.Single.CPUPercent))
	}
	both("CPU in all, % of a core", r.Cluster.CPUPercent, r.Single.CPUPercent)
	part(fmt.Sprintf("edges (%d)", r.Edges), r.EdgesCPU)
	part("the rooms and the home", r.RoomsCPU)
	part("NATS", r.BrokerCPU)
	both("CPU, µs a client a tick", r.Cluster.CPUMicrosATick, r.Single.CPUMicrosATick)
	both("frames a client a second", r.Cluster.FramesASecond, r.Single.FramesASecond)
	both("memory, MB", r.Cluster.MemoryMB, r.Single.MemoryMB)
	both("key to screen p50, ms", r.Cluster.KeyP50, r.Single.KeyP50)
	both("key to screen p99, ms", r.Cluster.KeyP99, r.Single.KeyP99)
	fmt.Fprint(table, "\npublished on NATS\ta second\tbytes each\tbytes a client a second\n")
	for _, flow := range r.Traffic {
		fmt.Fprintf(table, "%s\t%.1f\t%.0f\t%.0f\n", flow.Subject, flow.Rate, flow.Bytes, ratio(flow.Rate*flow.Bytes, float64(r.Clients)))
	}
	if r.Runs > 1 {
		fmt.Fprintf(table, "\nOf %d runs, this is the one with the median ratio.\n", r.Runs)
	}
	return table.Flush()
}
