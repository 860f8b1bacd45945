package server_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/site"
)

func twoEdges(t *testing.T) (home, edge *host.Host) {
	t.Parallel()
	nats, data := "--nats="+broker.Start(t).URLs[0], t.TempDir()
	home = obedientHost(t, nats, "--chat-relay", "--node", "one", "--home")
	keys, err := filepath.Glob(filepath.Join(home.Data, "ssh_host_*"))
	site.Must(t, err)
	for _, key := range keys {
		site.Must(t, os.Link(key, filepath.Join(data, filepath.Base(key))))
	}
	return home, obedientHost(t, nats, "--chat-relay", "--node", "two", "--data", data)
}

func TestTheChatRelaySpansEdges(t *testing.T) {
	home, edge := twoEdges(t)
	dial := func(h *host.Host) *websocket.Conn {
		conn, response, err := websocket.DefaultDialer.Dial("ws://"+h.HTTP+"/chat", nil)
		site.Must(t, err)
		t.Cleanup(func() { _, _ = response.Body.Close(), conn.Close() })
		site.Must(t, conn.SetReadDeadline(time.Now().Add(time.Minute)))
		return conn
	}
	hears := func(conn *websocket.Conn, want string) {
		t.Helper()
		_, got, err := conn.ReadMessage()
		site.Must(t, err)
		site.Want(t, "the next line", string(got), want)
	}
	say := func(conn *websocket.Conn, lobby, line string) {
		t.Helper()
		site.Must(t, conn.WriteJSON(map[string]string{"LobbyId": lobby, "MessageContent": line}))
		hears(conn, line)
	}
	ada, bob := dial(home), dial(edge)
	site.Must(t, bob.WriteJSON(map[string]string{"LobbyId": "both"}))
	say(bob, "his", "joined")
	say(ada, "hers", "alone")
	say(ada, "both", "hello")
	hears(bob, "hello")
	say(bob, "both", "bye")
	hears(ada, "bye")
}
