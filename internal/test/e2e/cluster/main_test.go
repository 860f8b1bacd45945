package cluster

import (
	"os"
	"sync"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
)

var (
	buildDir string
	build    = sync.OnceValues(func() (host.Programs, error) { return host.BuildPrograms(buildDir) })
)

func TestMain(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "cluster"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

func programs(t testing.TB) host.Programs {
	t.Helper()
	need.FullRun(t, need.Compiler)
	built, err := build()
	check(t, err)
	return built
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// An arcade is a cluster, and all that its players have seen.
type arcade struct {
	*host.Cluster
	*witness
	home *host.Node
}

func open(t testing.TB, brokers int, homeRole string) *arcade {
	t.Helper()
	a := &arcade{Cluster: host.StartCluster(t, programs(t), brokers), witness: newWitness(t)}
	a.home = a.add("home", homeRole)
	return a
}

// add starts a node that lets any number of players come from loopback.
func (a *arcade) add(name, role string, flags ...string) *host.Node {
	a.t.Helper()
	return a.Add(name, role, append(flags, "--max-per-ip", "0")...)
}
