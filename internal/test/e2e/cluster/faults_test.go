package cluster

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/host"
)

var (
	seed   = flag.Uint64("seed", 1, "chooses the faults, their order and lengths, and the players' keys")
	passes = flag.Int("passes", 1, "how many times the fault run goes through its twelve faults")
)

// A process is a node or a NATS server.
type process interface {
	Kill()
	Restart()
	Signal(os.Signal)
	CutOff()
	Reconnect()
}

type fault func(process) (mend func())

func kill(p process) func() {
	p.Kill()
	return p.Restart
}

func freeze(p process) func() {
	p.Signal(syscall.SIGSTOP)
	return func() { p.Signal(syscall.SIGCONT) }
}

func cutOff(p process) func() {
	p.CutOff()
	return p.Reconnect
}

func awaitHealthy(t testing.TB, nodes ...*host.Node) {
	t.Helper()
	for _, node := range nodes {
		host.Eventually(t, node.Name+" to be healthy", func() bool { return host.Healthy(node.URL("/healthz")) })
	}
}

// A mishap is one step of the fault run.
type mishap struct {
	name   string
	fault  fault
	victim process
	length time.Duration
}

// plan gives each kind of fault to the home, two other nodes and a NATS server, for less or more time than a lease lasts.
func (a *arcade) plan(random *rand.Rand) (mishaps []mishap) {
	for kind, fault := range []fault{kill, freeze, cutOff} {
		add := func(name string, victim process) {
			length := time.Duration(500+random.IntN(6000)) * time.Millisecond
			mishaps = append(mishaps, mishap{[]string{"kill ", "freeze ", "cut off "}[kind] + name, fault, victim, length})
		}
		add("home", a.home)
		for _, i := range random.Perm(len(a.Nodes) - 1)[:2] {
			add(a.Nodes[1+i].Name, a.Nodes[1+i])
		}
		i := random.IntN(len(a.Brokers))
		add(fmt.Sprint("nats", i), a.Brokers[i])
	}
	random.Shuffle(len(mishaps), func(i, j int) { mishaps[i], mishaps[j] = mishaps[j], mishaps[i] })
	return mishaps
}

func TestSeededFaultsLoseAndRepeatNothing(t *testing.T) {
	t.Parallel()
	a := open(t, 3, "all")
	edges := []*host.Node{a.home, a.add("east", "all"), a.add("west", "all"), a.add("edge", "edge")}
	a.add("rooms", "rooms")
	rooms := []string{"red", "green", "blue", "grey"}
	var players []*player
	for i, room := range rooms {
		for j := range 3 {
			first := (i + j) % len(edges)
			players = append(players, a.seat(fmt.Sprint(room, j), tanks(room, shortSeconds), slices.Concat(edges[first:], edges[:first])...))
		}
	}
	rover := a.rove("rover", rooms[:3], edges)
	playOn(players...)

	random := rand.New(rand.NewPCG(*seed, 0))
	for range *passes {
		for _, m := range a.plan(random) {
			t.Logf("%s: %s for %v", time.Now().Format("15:04:05.000"), m.name, m.length)
			mend := m.fault(m.victim)
			pause(t.Context(), m.length)
			mend()
			for _, broker := range a.Brokers {
				broker.WaitHealthy()
			}
			awaitHealthy(t, a.Nodes...)
			playOn(players...)
		}
	}
	rover.wantNeverSatTwice()
	a.settle()
}
