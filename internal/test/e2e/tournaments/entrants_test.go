package tournaments

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func person(t *testing.T, h *host.Host, name string) terminal.SSH {
	return terminal.SSH{Addr: h.SSH, User: name, Key: terminal.NewKey(t)}
}

// run gives a command that must succeed, and print each of the texts.
func run(t *testing.T, by terminal.SSH, line string, texts ...string) string {
	t.Helper()
	result := by.Run(t, line)
	for _, text := range append(texts, "") {
		if result.Code != 0 || !strings.Contains(result.Stdout, text) {
			t.Fatalf("%s gave %+v, want %q", line, result, text)
		}
	}
	return result.Stdout
}

func shown(t *testing.T, h *host.Host) *protocol.Tournament {
	t.Helper()
	response, err := http.Get(h.URL("/api/tournaments/cup"))
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	cup := new(protocol.Tournament)
	check(t, protojson.Unmarshal(body, cup))
	return cup
}

// query returns one text.
func query(t *testing.T, h *host.Host, sql string) (text string) {
	t.Helper()
	check(t, h.DB().QueryRow(sql).Scan(&text))
	return text
}

// A bot is a program with an account. It stands still, and fires while it is told to.
type bot struct {
	name, token string
	fires       atomic.Bool
	// playing is the room whose round it last saw in play.
	playing atomic.Value
}

func enterBots(t *testing.T, h *host.Host, names ...string) (bots []*bot) {
	for _, name := range names {
		b := &bot{name: name}
		b.enter(t, h)
		bots = append(bots, b)
	}
	return bots
}

// enter connects, and stays until the server or the test ends.
func (b *bot) enter(t *testing.T, h *host.Host) {
	t.Helper()
	c, err := client.Dial(t.Context(), h.WebSocket(), client.Options{Encoding: protocol.Protobuf})
	check(t, err)
	check(t, c.SendJoin(&protocol.Join{Name: b.name, Token: b.token, Bot: true, Tournament: "cup"}))
	if b.token == "" {
		welcome, err := client.Await[*protocol.Welcome](t.Context(), c)
		check(t, err)
		b.token = welcome.Token
	}
	_, err = client.Await[*protocol.TournamentStatus](t.Context(), c)
	check(t, err)
	var room string
	handlers := client.Handlers{
		Joined: func(joined *protocol.Joined) error { room = joined.Room; return nil },
		State: func(state *protocol.State) error {
			if state.Phase == "playing" {
				b.playing.Store(room)
			}
			if b.fires.Load() {
				return c.SendInput(&protocol.Input{Buttons: uint32(sim.Fire)})
			}
			return c.SendInput(&protocol.Input{})
		},
	}
	ctx, stop := context.WithCancel(t.Context())
	t.Cleanup(stop)
	go func() { _ = c.Run(ctx, handlers.Dispatch) }()
}

func (b *bot) waitInPlay(t *testing.T, room string) {
	t.Helper()
	host.Eventually(t, b.name+" to play in "+room, func() bool { return b.playing.Load() == room })
	b.playing.Store("")
}
