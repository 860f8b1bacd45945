package server_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
)

func TestALinkCodeWorksOnceOnAnyEdge(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	home := startNode(t, b, "home", "--home")
	east, west := startNode(t, b, "east", "--role", "edge", "--data", home.Data), startNode(t, b, "west", "--role", "edge", "--data", home.Data)
	ada := join(t, east, &protocol.Join{Name: "ada"})
	site.Must(t, ada.SendNewLinkCode(&protocol.NewLinkCode{}))
	code, err := client.Await[*protocol.LinkCode](t.Context(), ada)
	site.Must(t, err)
	link := func(at *host.Host) (*protocol.Welcome, error) {
		c, err := client.Dial(t.Context(), at.WebSocket(), client.Options{})
		site.Must(t, err)
		defer c.Close()
		site.Must(t, c.SendLink(&protocol.Link{Code: code.Code}))
		return client.Await[*protocol.Welcome](t.Context(), c)
	}
	if welcome, err := link(west); err != nil || welcome.Name != "ada" {
		t.Errorf("the code gave %v, %v", welcome, err)
	}
	mustSay(t, site.Err(link(home)), "bad_code")
}

// In deadly, the first seat kills the second at each step that it fires.
type deadly struct{ sim.Match }

func (m deadly) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	m.Match.Step(inputs)
	if inputs[1].Buttons&sim.Fire == 0 {
		return nil
	}
	return []sim.Kill{{Killer: 1, Victim: 2}}
}

func TestWhatTheHomeIsHandedTwiceIsStoredOnce(t *testing.T) {
	need.FullRun(t, need.Clock)
	t.Parallel()
	b := broker.Start(t)
	game := site.Push
	game.New = func(s sim.Settings) sim.Match { return deadly{site.Push.New(s)} }
	node := func(name string, flags ...string) *host.Host {
		return host.StartServer(t, server.New(game), append(flags, "--nats", b.URLs[0], "--node", name)...)
	}
	spy, err := cluster.Join(t.Context(), cluster.Config{URLs: b.URLs, Self: cluster.Peer{Name: "spy"}, WireVersion: wire.Version, Games: []string{site.Push.Name}})
	site.Must(t, err)
	defer spy.Close()
	reports, err := spy.Conn.SubscribeSync("hovershell.results")
	site.Must(t, err)
	home, edge := node("home", "--home", "--role", "rooms"), node("edge", "--role", "edge")
	var players []*client.Client
	for _, name := range []string{"ada", "bob"} {
		players = append(players, join(t, edge, &protocol.Join{Name: name}))
	}
	for home.Count(`SELECT count(*) FROM kills`) == 0 || home.Count(`SELECT count(*) FROM replays`) == 0 {
		site.Must(t, site.Err(client.Await[*protocol.State](t.Context(), players[0])))
		site.Must(t, players[0].SendInput(&protocol.Input{Buttons: uint32(sim.Fire)}))
	}
	var id string
	site.Must(t, home.DB().QueryRow(`SELECT id FROM replays`).Scan(&id))
	status, file := fetch(t, edge.URL("/api/replays/"+id))
	if r, err := recording.Read(strings.NewReader(file)); status != http.StatusOK || err != nil || !slices.Contains([]string{"ada", "bob"}, r.Players[0].Name) {
		t.Errorf("the edge serves the replay with %d, %v", status, err)
	}

	edge.Stop()
	queue, err := spy.JS.Stream(t.Context(), "hovershell-results")
	site.Must(t, err)
	stored := func() (figures string) {
		host.Eventually(t, "the queue to be stored", func() bool {
			info, err := queue.Info(t.Context())
			return err == nil && info.State.Msgs == 0
		})
		site.Must(t, home.DB().QueryRow(`SELECT concat_ws(' ', (SELECT count(*) FROM kills), (SELECT count(*) FROM entries), (SELECT count(*) FROM replays),
			sum(games_played), sum(wins), sum(kills), sum(deaths), sum(rating * player), sum(rated_rounds)) FROM totals`).Scan(&figures))
		return figures
	}
	home.Restart()
	once := stored()
	sent, _, _ := reports.Pending()
	for range sent {
		report, err := reports.NextMsgWithContext(t.Context())
		site.Must(t, err)
		site.Must(t, site.Err(spy.JS.Publish(t.Context(), report.Subject, report.Data)))
	}
	if twice := stored(); twice != once || sent < 2 {
		t.Errorf("after %d reports came again, the figures went from %s to %s", sent, once, twice)
	}
}
