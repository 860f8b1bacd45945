package client_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

func dial(t *testing.T, h *host.Host, options client.Options) (context.Context, *client.Client) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	c, err := client.Dial(ctx, h.WebSocket(), options)
	must(t, err)
	t.Cleanup(func() { c.Close() })
	return ctx, c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func codeOf(err error) string {
	if refusal, ok := errors.AsType[*client.Error](err); ok && strings.Contains(err.Error(), refusal.Message) {
		return refusal.Code
	}
	return ""
}

func TestItPlaysTanksAndAnOutsideGameInEveryEncoding(t *testing.T) {
	worms := snakes.Game()
	worms.Name, worms.Countdown = "worms", 0
	h := host.StartServer(t, server.New(tanks.Game(), worms))
	for i := range 6 {
		encoding := protocol.Encoding(i % 3)
		ctx, c := dial(t, h, client.Options{Encoding: encoding, Deltas: i >= 3})
		for _, game := range []string{"tanks", "worms"} {
			joined, err := c.Join(ctx, &protocol.Join{Game: game, Room: game + strconv.Itoa(i)})
			must(t, err)
			done, input := errors.New("the input was applied"), &protocol.Input{MoveY: 1}
			handlers := client.Handlers{State: func(state *protocol.State) error {
				if (state.Terrain != nil) != (game == "tanks") {
					t.Errorf("%s, tick %d: terrain %v", game, state.Tick, state.Terrain)
				}
				if slices.ContainsFunc(state.Scores, func(s *protocol.Score) bool { return s.Seat == joined.Seat && s.Ack > 0 }) {
					return done
				}
				return c.SendInput(input)
			}}
			if err := c.Run(ctx, handlers.Dispatch); !errors.Is(err, done) || input.Seq != 0 {
				t.Errorf("%s in %v: %v, with input %v", game, encoding, err, input)
			}
		}
	}
}

func TestItAnswersPing(t *testing.T) {
	pongs := make(chan string, 1)
	url := script(t, []string{`{"action":"Newer"}`, `{"action":"Ping","time":"5"}`, `not a packet`}, pongs)
	c, err := client.Dial(t.Context(), url, client.Options{})
	must(t, err)
	defer c.Close()
	if packet, err := c.Receive(t.Context()); err != nil || packet.Action.Name != "Ping" {
		t.Errorf("got %v, %v", packet, err)
	}
	if pong := <-pongs; pong != `{"action":"Pong","time":"5"}` {
		t.Errorf("got %s", pong)
	}
	if _, err := c.Receive(t.Context()); err == nil || !strings.Contains(err.Error(), "wrong flag") {
		t.Errorf("got %v", err)
	}
}

func TestRefusalsCarryTheirCode(t *testing.T) {
	h := host.Start(t, "--drain", "0s")
	ctx, c := dial(t, h, client.Options{})
	if err := c.SendInput(&protocol.Input{}); err == nil || !strings.Contains(err.Error(), "join a room") {
		t.Errorf("got %v", err)
	}
	if _, err := c.Join(ctx, &protocol.Join{Game: "chess"}); codeOf(err) != "bad_game" {
		t.Errorf("got %v", err)
	}
	must(t, c.SendHello(&protocol.Hello{}))
	_, err := client.Await[*protocol.Welcome](ctx, c)
	must(t, err)
	var stopping sync.WaitGroup
	stopping.Go(h.Stop)
	defer stopping.Wait()
	if err := c.Run(ctx, new(client.Handlers).Dispatch); codeOf(err) != "shutdown" {
		t.Errorf("got %v", err)
	}
}

func TestAContextEndsAWait(t *testing.T) {
	_, c := dial(t, host.Start(t), client.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := client.Await[*protocol.Said](ctx, c); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if err := c.SendLeave(nil); err == nil {
		t.Error("the connection is still open")
	}
}

func TestDialSaysWhyItFailed(t *testing.T) {
	h := host.Start(t)
	clash := protocol.Action{Index: 0xA00001, Name: "Join", New: func() proto.Message { return new(protocol.Join) }}
	for _, c := range []struct {
		url     string
		options client.Options
		cause   string
	}{
		{h.URL("/ws"), client.Options{}, "ws://localhost:8080/ws"},
		{h.WebSocket(), client.Options{Header: http.Header{"Origin": {"https://elsewhere.example"}}}, "bad_origin"},
		{h.WebSocket(), client.Options{Actions: []protocol.Action{clash}}, "the name Join"},
	} {
		if _, err := client.Dial(t.Context(), c.url, c.options); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want %s", err, c.cause)
		}
	}
}

// script serves one client some packets, and passes on the first that it sends.
func script(t *testing.T, packets []string, heard chan<- string) (url string) {
	fake := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer close(heard)
		socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer socket.Close()
		for _, packet := range packets {
			_ = socket.WriteMessage(websocket.TextMessage, []byte(packet))
		}
		_, answer, _ := socket.ReadMessage()
		heard <- string(answer)
	}))
	t.Cleanup(fake.Close)
	return "ws" + strings.TrimPrefix(fake.URL, "http")
}

func TestAskTellsItsAnswerFromOthers(t *testing.T) {
	ctx, c := dial(t, host.Start(t, "--drain", "0s"), client.Options{Encoding: protocol.Protobuf})
	hello := &protocol.Hello{Name: "ada"}
	answer, err := c.Ask(ctx, protocol.ActionHello, hello, nil)
	if welcome, _ := answer.(*protocol.Welcome); err != nil || welcome.GetName() != "ada" || hello.RequestId != 0 {
		t.Fatalf("got %v, %v, and the request is now %v", answer, err, hello)
	}
	must(t, c.SendSay(&protocol.Say{Text: "/dance"}))
	var unrelated []string
	others := client.Handlers{Error: func(e *protocol.Error) error {
		unrelated = append(unrelated, e.Code)
		return nil
	}}
	answer, err = c.Ask(ctx, protocol.ActionReady, nil, others.Dispatch)
	if _, done := answer.(*protocol.RequestDone); !done || err != nil || !slices.Equal(unrelated, []string{"bad_command"}) {
		t.Errorf("got %v, %v, after %v", answer, err, unrelated)
	}
	if _, err := c.Ask(ctx, protocol.ActionRename, &protocol.Rename{Name: "?"}, nil); codeOf(err) != "bad_name" {
		t.Errorf("got %v", err)
	}
	if _, err := c.Ask(ctx, protocol.ActionPong, &protocol.Pong{}, nil); err == nil || !strings.Contains(err.Error(), "no request_id") {
		t.Errorf("got %v", err)
	}
}
