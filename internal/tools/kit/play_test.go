package kit_test

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/internal/tools/kit"
	"github.com/hovershell/hovershell/protocol"
)

// goIn runs the go command in a new module, as its author would.
func goIn(t *testing.T, dir string, args ...string) string {
	t.Helper()
	need.FullRun(t, need.Compiler)
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir, command.Stderr = dir, t.Output()
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, printed)
	}
	return string(printed)
}

// serve tests and builds a module, and starts what it built.
func serve(t *testing.T, dir string) (server *host.Host, binary string) {
	t.Helper()
	if report := goIn(t, dir, "test", "-v", "./..."); !strings.Contains(report, "--- PASS: TestConformance") {
		t.Fatalf("the conformance suite did not run:\n%s", report)
	}
	binary = filepath.Join(t.TempDir(), "game")
	goIn(t, dir, "build", "-o", binary, ".")
	return host.Spawn(t, binary), binary
}

// A table is a room with ada in a terminal and bob on a WebSocket.
type table struct {
	ctx context.Context
	ada *terminal.Terminal
	bob *client.Client
}

func sitDown(t *testing.T, server *host.Host, game string, flags ...string) *table {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	ada := terminal.SSH{Addr: server.SSH, User: "ada", Key: terminal.NewKey(t)}.Open(t, append([]string{game, "duel", "--bots", "off", "--seats", "2"}, flags...)...)
	ada.WaitFor("ada", "duel")
	bob, err := client.Dial(ctx, server.WebSocket(), client.Options{Encoding: protocol.Protobuf})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { bob.Close() })
	joined, err := bob.Join(ctx, &protocol.Join{Name: "bob", Room: "duel"})
	if err != nil || joined.Game != game || joined.Seat == 0 {
		t.Fatalf("joined %v, %v", joined, err)
	}
	ada.WaitFor("bob")
	return &table{ctx, ada, bob}
}

// await returns the named player's score from the first state that suits.
func (tb *table) await(t *testing.T, name string, suits func(*protocol.State, *protocol.Score) bool) *protocol.Score {
	t.Helper()
	for {
		state, err := client.Await[*protocol.State](tb.ctx, tb.bob)
		if err != nil {
			t.Fatal(err)
		}
		i := slices.IndexFunc(state.Scores, func(s *protocol.Score) bool { return s.Name == name })
		if i >= 0 && len(state.Board) > 0 && suits(state, state.Scores[i]) {
			return state.Scores[i]
		}
	}
}

func playing(state *protocol.State, _ *protocol.Score) bool { return state.Phase == "playing" }

func TestTheNewGameSeatsATerminalAndAWebSocket(t *testing.T) {
	t.Parallel()
	dir := mustInit(t, "gem-rush", kit.Options{})
	server, binary := serve(t, dir)
	if out, err := exec.Command(binary, "duel", "gemrush", "easy", "insane", "--rounds", "2").CombinedOutput(); err != nil || !strings.Contains(string(out), "2 rounds") {
		t.Errorf("a duel: %v\n%s", err, out)
	}
	tb := sitDown(t, server, "gemrush")

	// Each heads for the far wall, since a start may be against the near one.
	ada, bob := tb.await(t, "ada", playing), tb.await(t, "bob", playing)
	tb.ada.Type(map[bool]string{true: terminal.Right, false: terminal.Left}[ada.X < 24])
	if err := tb.bob.SendInput(&protocol.Input{MoveY: map[bool]int32{true: 1, false: -1}[bob.Y < 16]}); err != nil {
		t.Fatal(err)
	}
	tb.await(t, "ada", func(_ *protocol.State, now *protocol.Score) bool { return now.X != ada.X })
	tb.await(t, "bob", func(_ *protocol.State, now *protocol.Score) bool { return now.Y != bob.Y })

	if err := tb.bob.SendSay(&protocol.Say{Text: "mine!"}); err != nil {
		t.Fatal(err)
	}
	tb.ada.WaitFor("mine!")

	watcher := dialPlain(t, server)
	watcher.exchange(t, `{"action":"Hello","name":"cyd"}`, `"Welcome"`)
	watcher.exchange(t, `{"action":"Wave"}`, `"message":"join a room before you wave"`)
	watcher.exchange(t, `{"action":"Join","room":"duel","watch":true}`, `"GemrushState"`)
	watcher.exchange(t, `{"action":"Wave"}`, `{"action":"Waved","player":"cyd"}`)
	tb.ada.WaitFor("cyd waves")

	playWithTheView(t, server)

	before := read(t, dir, "messages/messages.server.go")
	regenerate := exec.Command(binary, strings.Fields(regexp.MustCompile(`go:generate go run \. (.*)`).FindStringSubmatch(read(t, dir, "main.go"))[1])...)
	regenerate.Dir = dir
	if printed, err := regenerate.CombinedOutput(); err != nil || read(t, dir, "messages/messages.server.go") != before {
		t.Errorf("generating again failed, or changed the code: %v\n%s", err, printed)
	}
}

type plainSocket struct{ *websocket.Conn }

func dialPlain(t *testing.T, server *host.Host) plainSocket {
	t.Helper()
	socket, response, err := websocket.DefaultDialer.Dial(server.WebSocket(), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = errors.Join(response.Body.Close(), socket.Close()) })
	return plainSocket{socket}
}

func (s plainSocket) exchange(t *testing.T, send, want string) {
	t.Helper()
	err := errors.Join(s.SetReadDeadline(time.Now().Add(time.Minute)), s.WriteMessage(websocket.TextMessage, []byte(send)))
	for got := []byte{}; err == nil && !strings.Contains(string(got), want); {
		_, got, err = s.ReadMessage()
	}
	if err != nil {
		t.Fatalf("sent %s, waiting for %s: %v", send, want, err)
	}
}
