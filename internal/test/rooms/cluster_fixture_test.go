package rooms_test

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/rooms"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// A fleet is a cluster on a real NATS server, which its nodes reach through pipes so
// that all can share the fake clock. The world's hub is the home node's.
type fleet struct {
	*world
	server   *server.Server
	machines []*machine
	ids      map[string]int64
}

type machine struct {
	*hub.Hub
	node   *cluster.Node
	rooms  *rooms.Registry
	server *server.Server

	mu    sync.Mutex
	cut   bool
	pipes []net.Conn
	// deafUntil is when the machine may read from NATS again.
	deafUntil time.Time
}

func inCluster(t *testing.T, test func(*fleet)) { inClusterWith(t, testGames(), test) }

func inClusterWith(t *testing.T, games []sim.Game, test func(*fleet)) {
	// NATS keeps timers in pools, and one from another test's clock would be fatal.
	runtime.GC()
	runtime.GC()
	synctest.Test(t, func(t *testing.T) {
		s, err := server.NewServer(&server.Options{DontListen: true, JetStream: true, StoreDir: t.TempDir(), NoLog: true, NoSigs: true})
		if err != nil {
			t.Fatal(err)
		}
		s.Start()
		c := &fleet{world: &world{t: t, games: games}, server: s, ids: map[string]int64{}}
		defer c.close()
		if !s.ReadyForConnections(time.Minute) {
			t.Fatal("NATS did not start")
		}
		c.hub = c.start("home", cluster.Peer{Home: true}).Hub
		test(c)
	})
}

func (c *fleet) start(name string, self cluster.Peer, changes ...func(*rooms.Config)) *machine {
	c.t.Helper()
	m, config := &machine{server: c.server}, c.config()
	config.Log = slog.New(slog.NewTextHandler(c.t.Output(), nil)).With("on", name)
	self.Name = name
	var err error
	if m.node, err = cluster.Join(c.t.Context(), cluster.Config{Self: self, Log: config.Log, Options: []nats.Option{nats.InProcessServer(m)}}); err != nil {
		c.t.Fatal(err)
	}
	whole := rooms.Config{Node: m.node, Engine: config, Stored: func(context.Context) error { return nil }}
	for _, change := range changes {
		change(&whole)
	}
	if m.rooms, err = rooms.Open(c.t.Context(), whole); err != nil {
		c.t.Fatal(err)
	}
	m.Hub = hub.New(m.rooms)
	c.machines, c.hubs = append(c.machines, m), append(c.hubs, m.Hub)
	if err := m.rooms.Start(c.t.Context(), nil); err != nil {
		c.t.Fatal(err)
	}
	synctest.Wait()
	return m
}

func (c *fleet) close() {
	for _, m := range slices.Backward(c.machines) {
		m.Close("bye")
		m.node.Close()
	}
	c.server.Shutdown()
	c.server.WaitForShutdown()
	c.advance(time.Minute) // for the last retries to give up
}

func (m *machine) InProcessConn() (net.Conn, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.cut {
		return nil, errors.New("cut off")
	}
	pipe, err := m.server.InProcessConn()
	m.pipes = append(m.pipes, pipe)
	return slowPipe{pipe, m}, err
}

type slowPipe struct {
	net.Conn
	machine *machine
}

func (p slowPipe) Read(buffer []byte) (int, error) {
	n, err := p.Conn.Read(buffer)
	p.machine.mu.Lock()
	wait := time.Until(p.machine.deafUntil)
	p.machine.mu.Unlock()
	if wait > 0 {
		<-time.After(wait)
	}
	return n, err
}

// holdBack delays all that NATS sends the machine, and nothing that it sends.
func (m *machine) holdBack(d time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.deafUntil = time.Now().Add(d)
}

// cutOff parts the machine from NATS, or with false lets it back.
func (m *machine) cutOff(cut bool) {
	m.mu.Lock()
	m.cut = cut
	if cut {
		for _, pipe := range m.pipes {
			_ = pipe.Close()
		}
	}
	m.mu.Unlock()
	synctest.Wait()
}

// stop is what SIGTERM does.
func (m *machine) stop(ctx context.Context) {
	m.node.Stop()
	m.rooms.HandOver(ctx)
	m.Close("bye")
	m.node.Close()
}

// arrive enters an account at a machine, with the ID that its name had before.
func (c *fleet) arrive(m *machine, name string) *client {
	synctest.Wait()
	if c.ids[name] == 0 {
		c.lastID++
		c.ids[name] = c.lastID
	}
	return &client{Member: m.Enter(room.Person{ID: c.ids[name], Name: name}), w: c.world}
}

// distinct counts the kills and results that the home node has had, once each.
func (c *fleet) distinct() (kills, results int) {
	allKills, allResults := c.stored()
	seen := map[[2]int64]bool{}
	for _, kill := range allKills {
		seen[[2]int64{kill.Match, int64(kill.Seq)}] = true
	}
	kills = len(seen)
	for _, result := range allResults {
		seen[[2]int64{result.Round.ID}] = true
	}
	return kills, len(seen) - kills
}
