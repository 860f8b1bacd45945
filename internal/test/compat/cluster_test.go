package compat

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
)

// binaries are the release's server, and today's with nats-server.
type binaries struct {
	released string
	today    host.Programs
}

func (b binaries) startCluster(t *testing.T, program string) *host.Cluster {
	c := host.StartCluster(t, b.today, 1)
	c.Program = program
	return c
}

func addNode(c *host.Cluster, name, role string) *host.Node {
	return c.Add(name, role, "--max-per-ip", "0")
}

func TestUpgradingAReleasedCluster(t *testing.T) {
	t.Parallel()
	need.FullRun(t, need.Compiler)
	programs, err := host.BuildPrograms(t.TempDir())
	check(t, err)
	b := binaries{build(t, unpack(t, clusterRelease), "./cmd/hovershell"), programs}
	for name, test := range map[string]func(*testing.T){
		"nothing that waits in NATS is lost": b.testNothingIsLost,
		"a new node is refused": func(t *testing.T) {
			b.testRefusal(t, b.released, b.today.Hovershell(), `the node "home" runs another release, whose messages between nodes are version 1`)
		},
		"a released node is refused": func(t *testing.T) {
			b.testRefusal(t, b.today.Hovershell(), b.released, `the node "home" has a newer release, whose messages between nodes are version 2`)
		},
		"a released node that wakes stops": func(t *testing.T) {
			b.testWaking(t, b.released, b.today.Hovershell(), "a newer release, whose messages between nodes are version 2")
		},
		"a new node that wakes stops": func(t *testing.T) {
			b.testWaking(t, b.today.Hovershell(), b.released, "runs another release, whose messages between nodes are version 1")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

func (b binaries) testNothingIsLost(t *testing.T) {
	c := b.startCluster(t, b.released)
	home, east, west := addNode(c, "home", "edge"), addNode(c, "east", "all"), addNode(c, "west", "all")
	room := newNamedRoom(t, east.Host, "den")
	crashed, paused := newRound(t, east.Host, "crashed"), newRound(t, west.Host, "paused", account{})

	// From here on, all that is for the database waits in NATS.
	home.Stop()
	owner := room.players[0]
	check(t, owner.SendSaveSetting(&protocol.SaveSetting{Name: "volume", Value: "7", Confirm: true}))
	await(owner, "the setting", anything[*protocol.SettingSaved])
	room.play(t)
	crashed.start()
	paused.start()
	crashed.awaitKill()
	paused.awaitKill()
	crashed.before[0].playOn() // so that its kill is in its log
	for _, stream := range []string{"hovershell-results", "hovershell-notes", "hovershell-rooms", "OBJ_hovershell-replays", "KV_hovershell-kept"} {
		awaitStream(t, c.Brokers[0], stream, "something to wait", func(messages uint64) bool { return messages > 0 })
	}
	east.Kill()
	west.Stop()
	for _, table := range []string{"match_results", "kill_log", "named_rooms", "settings", "replays"} {
		if rows := home.Count("SELECT count(*) FROM " + table); rows > 0 {
			t.Fatalf("the release had stored %d rows in %s already", rows, table)
		}
	}

	for _, node := range c.Nodes {
		node.Program = b.today.Hovershell()
		node.Restart()
	}
	paused.expectResumed(t, west.Host)
	crashed.expectResumed(t, east.Host)
	host.Eventually(t, "the room's result and its replay", func() bool {
		return home.Count(`SELECT count(*) FROM match_results WHERE room = 'den' AND finished AND replay = ?`, room.replay) == 2
	})
	room.expectKept(t, west.Host)
	room.expectReplay(t, west.Host)
	host.Eventually(t, "the room and the setting to be stored", func() bool {
		return home.Count(`SELECT count(*) FROM named_rooms, settings WHERE owner = ? AND locked AND value = '7'`, room.owner.name) == 1
	})
	welcome := await(room.owner.signIn(t, west.Host), "a welcome", anything[*protocol.Welcome])
	if !slices.ContainsFunc(welcome.Settings, func(s *protocol.Setting) bool { return s.Name == "volume" && s.Value == "7" }) {
		t.Errorf("the owner has the settings %v", welcome.Settings)
	}
	paused.expectStored(t, home.Host)
	crashed.expectStored(t, home.Host)
}

func awaitStream(t *testing.T, broker *host.Broker, name, what string, suits func(messages uint64) bool) {
	t.Helper()
	conn, err := nats.Connect(broker.URL())
	check(t, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	check(t, err)
	host.Eventually(t, what+" in "+name, func() bool {
		stream, err := js.Stream(t.Context(), name)
		check(t, err)
		return suits(stream.CachedInfo().State.Msgs)
	})
}

// A runningHome is a cluster's one node, with a player in a long round.
type runningHome struct {
	*host.Node
	player *player
}

func startPlaying(t *testing.T, home *host.Node) runningHome {
	t.Helper()
	p := register(t, home.Host, "ada").signIn(t, home.Host)
	seat(&protocol.Join{Room: "den", Seconds: 3600}, p)
	ready(p)
	await(p, "a round", inPlay)
	return runningHome{home, p}
}

func (h runningHome) expectUndisturbed(t *testing.T) {
	t.Helper()
	h.player.playOn()
	if !host.Healthy(h.URL("/healthz")) || strings.Contains(h.Output(), "a node is in reach") {
		t.Error("the running node is unhealthy, or took the other for a peer")
	}
}

func (b binaries) testRefusal(t *testing.T, running, starting, cause string) {
	c := b.startCluster(t, running)
	home := startPlaying(t, addNode(c, "home", "all"))
	got := terminal.Run(t, starting, "--nats", c.Brokers[0].URL(), "--node", "late", "--role", "rooms", "--http", "127.0.0.1:0", "--data", t.TempDir())
	if got.Code != 1 || !strings.Contains(got.Stderr, cause) {
		t.Errorf("the node that came late ended as %+v", got)
	}
	t.Log(got.Stderr)
	home.expectUndisturbed(t)
}

func (b binaries) testWaking(t *testing.T, frozen, starting, cause string) {
	c := b.startCluster(t, frozen)
	home, sleeper := addNode(c, "home", "all"), addNode(c, "sleeper", "rooms")
	home.Stop()
	sleeper.Signal(syscall.SIGSTOP)
	awaitStream(t, c.Brokers[0], "KV_hovershell-nodes", "its leases to run out", func(messages uint64) bool { return messages == 0 })
	// The next home gets a new data folder, since a release cannot open a later one's.
	c.Nodes, c.Program = nil, starting
	running := startPlaying(t, addNode(c, "home", "all"))

	sleeper.Signal(syscall.SIGCONT)
	sleeper.WaitFailure()
	if !strings.Contains(sleeper.Output(), cause) {
		t.Errorf("the node that woke did not say %q", cause)
	}
	t.Log(sleeper.Output())
	running.expectUndisturbed(t)
}
