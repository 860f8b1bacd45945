package people

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/builder"
	"github.com/hovershell/hovershell/internal/cluster/home"
	"github.com/hovershell/hovershell/internal/cluster/rooms"
	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/internal/people/repository"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

// A world is three edges, of which one is the home, and west runs the rooms.
type world struct {
	t                *testing.T
	broker           *broker.Broker
	dir              string
	noShowTime       time.Duration
	home, east, west *node
	// late, if set, takes the results in place of the home.
	late atomic.Pointer[chan room.Result]
}

type node struct {
	site.Site
	peer *cluster.Node
	link *slowlink.Link // to NATS
	stop func()
}

func start(t *testing.T) *world {
	t.Helper()
	return startWaiting(t, time.Minute)
}

func startWaiting(t *testing.T, noShowTime time.Duration) *world {
	t.Helper()
	need.FullRun(t, need.Clock)
	t.Parallel()
	w := &world{t: t, broker: broker.Start(t, func(o *server.Options) { o.MaxPayload = 128 << 10 }), dir: t.TempDir(), noShowTime: noShowTime}
	w.home = w.add("home")
	w.east, w.west = w.add("east"), w.add("west")
	return w
}

func (w *world) add(name string) *node {
	t, log := w.t, slog.New(slog.DiscardHandler)
	t.Helper()
	n := &node{link: slowlink.Start(t, strings.TrimPrefix(w.broker.URLs[0], "nats://"), slowlink.Shape{})}
	peer, err := cluster.Join(t.Context(), cluster.Config{
		URLs: []string{"nats://" + n.link.Addr()}, Self: cluster.Peer{Name: name, Edge: true, Rooms: name == "west" || name == "spare", Home: name == "home"},
	})
	site.Must(t, err)
	config := arcade.Config{Log: log}
	var closeRecords func()
	if peer.Self.Home {
		config.Store, err = store.Open(w.dir, log)
		site.Must(t, err)
		local := repository.NewLocal(config.Store, nil)
		stop, err := home.Serve(t.Context(), peer, local)
		site.Must(t, err)
		config.Records, closeRecords = local, func() {
			stop()
			site.Must(t, config.Store.Close())
		}
	} else {
		remote, err := home.NewRemote(t.Context(), peer, disk.Claim{})
		site.Must(t, err)
		config.Records, closeRecords = remote, func() { site.Must(t, remote.Close()) }
	}
	registry, err := rooms.Open(t.Context(), rooms.Config{
		Node: peer,
		Engine: engine.Config{
			Games: []sim.Game{site.Push}, Log: log, OnResult: func(result room.Result) { w.handOver(n, result) },
		},
		Stored: func(ctx context.Context) error {
			return errors.Join(n.Director.CountRounds(ctx), n.Store.Flush(ctx))
		},
	})
	site.Must(t, err)
	config.Hub = hub.New(registry)

	a, err := builder.Arcade(peer, config)
	site.Must(t, err)
	n.Site, n.peer = site.Over(t, a, w.dir), peer
	if peer.Self.Home {
		n.Director.NoShowTime = w.noShowTime
	}
	site.Must(t, errors.Join(registry.Start(t.Context(), nil), n.Tournaments.Open(t.Context())))
	n.stop = sync.OnceFunc(func() {
		n.link.Resume()
		n.Tournaments.Halt()
		n.Hub.Close("bye")
		n.Tournaments.Close()
		closeRecords()
		peer.Close()
	})
	t.Cleanup(n.stop)
	return n
}

// handOver gives the home each result twice.
func (w *world) handOver(home *node, result room.Result) {
	if late := w.late.Load(); late != nil {
		*late <- result
		return
	}
	home.Played(result)
	home.Played(result)
}

// cutOff returns once the node has noticed. What was on its way is lost.
func (w *world) cutOff(n *node) {
	n.link.Stall()
	n.link.Cut()
	w.until("the node to lose NATS", func() bool { return !n.peer.Connected() })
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
