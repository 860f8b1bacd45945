package cluster

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

func TestEveryEdgeGoesByTheHomesKeyFiles(t *testing.T) {
	t.Parallel()
	ada, bob, eve := terminal.NewKey(t), terminal.NewKey(t), terminal.NewKey(t)
	dir := t.TempDir()
	list := func(name string, key terminal.Key) string {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(key.Authorized()), 0o600))
		return filepath.Join(dir, name)
	}
	c := host.StartCluster(t, programs(t), 1)
	home := c.Add("home", "all", "--private", "--admin-keys", list("admins", ada), "--player-keys", list("players", bob))
	edge := c.Add("edge", "edge", "--private", "--admin-keys", list("other-admins", bob), "--player-keys", list("other-players", eve))
	edge.WaitOutput("key files differ from the home's")
	may := func(node *host.Node, key terminal.Key, command string) bool {
		return (terminal.SSH{Addr: node.SSH, Key: key}).Run(t, command).Code == 0
	}
	for _, node := range c.Nodes {
		if got := [...]bool{may(node, ada, "who"), may(node, bob, "rooms"), may(node, bob, "who"), may(node, eve, "rooms")}; got != [...]bool{true, true, false, false} {
			t.Errorf("at %s, ada as an admin, bob, bob as an admin and eve get %v", node.Name, got)
		}
	}

	// The edge misses the change.
	edge.CutOff()
	list("players", eve)
	home.Signal(syscall.SIGHUP)
	home.WaitOutput("keys reloaded")
	edge.Reconnect()
	host.Eventually(t, "the edge to admit eve", func() bool { return may(edge, eve, "rooms") })
	if may(edge, bob, "rooms") {
		t.Error("the edge still admits bob")
	}
}
