//go:build soak

package soak

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/wstest"
	"github.com/hovershell/hovershell/protocol"
)

var (
	length  = flag.Duration("length", 10*time.Minute, "how long the clients come and go")
	clients = flag.Int("clients", 300, "how many there are")
)

const (
	rooms = 40
	// remembered is how long the server may keep an account after its player has left.
	remembered = 7 * time.Minute
)

// spawn starts a server with the usual limits, and returns where its metrics are.
func spawn(tb testing.TB, binary string, flags ...string) (*host.Host, string) {
	server := host.Spawn(tb, binary, append(flags, "--metrics", "127.0.0.1:0", "--chat-relay", "--rtc", "127.0.0.1:0")...)
	return server, "http://" + regexp.MustCompile(`metrics=(\S+)`).FindStringSubmatch(server.Output())[1]
}

func TestSoak(t *testing.T) {
	binary := host.Build(t)
	past := newHistory(t, binary)
	server, metrics := spawn(t, binary, "--data", past.copy(t), "--max-players", "2000")
	start := levelsOf(t, metrics)
	t.Logf("at the start:   %v", start)

	var announced tally
	witnessing, dismissWitnesses := context.WithCancel(t.Context())
	var witnesses sync.WaitGroup
	for number := range rooms {
		c := openRoom(t, server, number)
		witnesses.Go(func() { announced.listen(witnessing, t, c) })
	}

	ctx, cancel := context.WithTimeout(t.Context(), *length)
	defer cancel()
	var done deeds
	var crowd sync.WaitGroup
	for number := range *clients {
		crowd.Go(func() { newVisitor(server, number, &done).comeAndGo(ctx) })
	}
	worst := &greedy{origin: origin{ctx, server, net.IPv4(127, 1, 0, 1)}, past: past, offer: wstest.NewPeer(t).Offer}
	crowd.Go(func() { worst.run(crowds[1]) })
	<-time.After(*length / 2)
	t.Logf("half way:       %v", levelsOf(t, metrics))
	crowd.Wait()
	t.Logf("the clients:    %v", &done)
	if played := worst.played.Load(); played < places {
		t.Errorf("the greedy visitor had only %d connections", played)
	}

	host.Eventually(t, "the kept seats to be freed", func() bool { return sum(get(t, metrics+"/metrics"), "hovershell_players") == 0 })
	const soakers = " WHERE name LIKE '" + accountPrefix + "%'"
	host.Eventually(t, "the database to agree with the rooms", func() bool {
		return server.Count("SELECT sum(kills) FROM player_stats"+soakers) == int(announced.kills.Load()) &&
			server.Count("SELECT sum(deaths) FROM player_stats"+soakers) == int(announced.deaths.Load())
	})
	t.Logf("announced and stored: %d kills, %d deaths", announced.kills.Load(), announced.deaths.Load())
	dismissWitnesses()
	witnesses.Wait()

	var end levels
	defer func() { t.Logf("at the end:     %v", end) }()
	look := time.NewTicker(5 * time.Second)
	defer look.Stop()
	for deadline := time.Now().Add(remembered); ; <-look.C {
		if end = levelsOf(t, metrics); end.near(start) {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("the server did not return to its starting level")
		}
	}
	if announced.kills.Load() == 0 || strings.Contains(server.Output(), "level=ERROR") {
		t.Error("there were no kills, or the server logged an error")
	}
}

func roomOf(number int) (game, room string) {
	game = "tanks"
	if number%5 == 0 {
		game = "snakes"
	}
	return game, fmt.Sprint("soak-", number)
}

// openRoom makes a room as a guest, and stays in it as a spectator.
func openRoom(t *testing.T, server *host.Host, number int) *client.Client {
	game, room := roomOf(number)
	join := &protocol.Join{Game: game, Room: room, Seconds: 45}
	if game == "snakes" {
		join.Mode = "battle"
	}
	c, err := client.Dial(t.Context(), server.WebSocket(), client.Options{Encoding: protocol.Protobuf})
	for _, join.Watch = range []bool{false, true} {
		if err == nil {
			_, err = c.Join(t.Context(), join)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// A tally counts the kills and deaths of accounts, as the rooms announce them.
type tally struct{ kills, deaths atomic.Int64 }

func (a *tally) listen(ctx context.Context, t *testing.T, c *client.Client) {
	handlers := client.Handlers{Killed: func(killed *protocol.Killed) error {
		if strings.HasPrefix(killed.Killer, accountPrefix) {
			a.kills.Add(1)
		}
		if strings.HasPrefix(killed.Victim, accountPrefix) {
			a.deaths.Add(1)
		}
		return nil
	}}
	err := c.Run(ctx, handlers.Dispatch)
	if ctx.Err() == nil {
		t.Errorf("a witness was disconnected: %v", err)
	}
}

type levels struct{ goroutines, descriptors, heapMB float64 }

func (l levels) String() string {
	return fmt.Sprintf("%.0f goroutines, %.0f descriptors, %.1f MB of heap", l.goroutines, l.descriptors, l.heapMB)
}

// near allows for the database's pool of connections, and for tables that are built on first use.
func (l levels) near(start levels) bool {
	return l.goroutines <= start.goroutines+2 && l.descriptors <= start.descriptors+10 && l.heapMB <= start.heapMB+4
}

func levelsOf(t *testing.T, metrics string) levels {
	page := get(t, metrics+"/metrics")
	// Pools are emptied by the second collection. The profile's own figure is read
	// just after it, where the metrics' would have the garbage of writing both.
	get(t, metrics+"/debug/pprof/heap?gc=1")
	heap := sum(get(t, metrics+"/debug/pprof/heap?gc=1&debug=1"), "# HeapAlloc =")
	if heap == 0 {
		t.Fatal("the heap profile has no HeapAlloc")
	}
	return levels{sum(page, "go_goroutines"), sum(page, "process_open_fds"), heap / 1e6}
}

func sum(page, metric string) (total float64) {
	for _, match := range regexp.MustCompile(`(?m)^`+metric+`(?:\{.*\})? (\S+)$`).FindAllStringSubmatch(page, -1) {
		value, _ := strconv.ParseFloat(match[1], 64)
		total += value
	}
	return total
}

func get(t testing.TB, url string) string {
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}
