package cluster

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/internal/tools/bench"
)

// No figure is compared with a target: that is for the command's reader.
func TestTheBenchComparesAClusterWithOneServer(t *testing.T) {
	t.Parallel()
	built := programs(t)
	result := terminal.Run(t, built.Hovershell(), "bench", "--nats-server", built.NATS(), "--edges", "2", "--players", "8", "--time", "3s", "--json")
	var r bench.ClusterReport
	if err := json.Unmarshal([]byte(result.Stdout), &r); err != nil {
		t.Fatalf("%v: %+v", err, result)
	}
	frames := slices.ContainsFunc(r.Traffic, func(flow bench.Flow) bool { return flow.Subject == "hovershell.frames" })
	if r.Clients != 8 || !frames || min(r.CPURatio, r.EdgesCPU, r.RoomsCPU, r.BrokerCPU, r.Cluster.KeyP99, r.Single.KeyP99) <= 0 {
		t.Errorf("a figure is missing: %s", result.Stdout)
	}
	if result = terminal.Run(t, built.Hovershell(), "bench", "--nats-server", "nowhere"); !strings.Contains(result.Stderr, `"nowhere"`) || strings.Contains(result.Stderr, "measuring") {
		t.Errorf("a missing program gave %+v", result)
	}
}
