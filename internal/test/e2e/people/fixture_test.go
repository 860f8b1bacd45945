package people

import (
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/records"
	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/store"
)

// A world is a home and two edges.
type world struct {
	t                *testing.T
	broker           *broker.Broker
	dir              string
	home, east, west *node
}

type node struct {
	site.Site
	link *slowlink.Link // to NATS
	stop func()
}

func start(t *testing.T) *world {
	t.Helper()
	need.FullRun(t, need.Clock)
	t.Parallel()
	w := &world{t: t, broker: broker.Start(t), dir: t.TempDir()}
	w.home = w.add("home")
	w.east, w.west = w.add("east"), w.add("west")
	return w
}

func (w *world) add(name string) *node {
	t, log := w.t, slog.New(slog.DiscardHandler)
	t.Helper()
	n := &node{link: slowlink.Start(t, strings.TrimPrefix(w.broker.URLs[0], "nats://"), slowlink.Shape{})}
	peer, err := cluster.Join(t.Context(), cluster.Config{
		URLs: []string{"nats://" + n.link.Addr()}, Self: cluster.Peer{Name: name, Edge: true, Rooms: true, Home: name == "home"},
	})
	site.Must(t, err)
	config := arcade.Config{Log: log, Cluster: peer}
	var closeRecords func()
	if peer.Self.Home {
		config.Store, err = store.Open(w.dir, log)
		site.Must(t, err)
		home := records.NewHome(config.Store, nil)
		stop, err := home.Serve(t.Context(), peer)
		site.Must(t, err)
		config.Records, closeRecords = home, func() {
			stop()
			site.Must(t, config.Store.Close())
		}
	} else {
		remote, err := records.NewRemote(t.Context(), peer)
		site.Must(t, err)
		config.Records, closeRecords = remote, remote.Close
	}
	config.Hub = room.NewHub(room.Config{Games: []sim.Game{tanks.Game()}, Log: log})
	n.Site = site.Over(t, arcade.New(config), w.dir)
	n.stop = sync.OnceFunc(func() {
		n.link.Resume()
		n.Hub.Close("bye")
		closeRecords()
		peer.Close()
	})
	t.Cleanup(n.stop)
	return n
}

// cutOff returns once the node has noticed. What was on its way is lost.
func (w *world) cutOff(n *node) {
	n.link.Stall()
	n.link.Cut()
	w.until("the node to lose NATS", func() bool { return !n.Cluster.Connected() })
}

func (w *world) until(what string, done func() bool) {
	w.t.Helper()
	host.Eventually(w.t, what, done)
}

func (w *world) hears(v *arcade.Visit, text string) {
	w.t.Helper()
	w.until(v.Person().Name+" to hear "+text, func() bool { return site.Heard(v, text) })
}

// lists waits until exactly these are online, as a node sees it.
func (w *world) lists(n *node, names ...string) {
	w.t.Helper()
	w.until("the list "+strings.Join(names, ", "), func() bool {
		return slices.EqualFunc(n.Reports.Online(), names, func(p room.Person, name string) bool { return p.Name == name })
	})
}

func (w *world) id(v *arcade.Visit) int64 { return v.Person().ID }
