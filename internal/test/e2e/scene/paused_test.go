package scene

import (
	"context"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/test/wstest"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
	"github.com/hovershell/hovershell/wsbridge"
)

// A pausedServer is the real bridge and rooms in a synctest bubble, with one
// WebSocket. The bubble's clock stands still while it waits on these channels,
// because they were made outside it.
type pausedServer struct {
	t    *testing.T
	due  []packet // on their way to the server, in order
	ends chan int
	sent chan []packet
}

// startPaused starts the server. Call stop before the test returns.
func startPaused(t *testing.T, game sim.Game) (s *pausedServer, stop func()) {
	s = &pausedServer{t: t, ends: make(chan int, 1), sent: make(chan []packet)}
	go func() {
		defer close(s.sent)
		t.Run("server", func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { s.serve(t, wstest.Serve(t, newBridge(t, game))) })
		})
	}()
	return s, func() {
		close(s.ends)
		<-s.sent
	}
}

// runUntil runs the server up to a time, and returns what it sent on the way.
func (s *pausedServer) runUntil(end int) []packet {
	s.t.Helper()
	s.ends <- end
	sent, running := <-s.sent
	if !running {
		s.t.Fatal("the server has ended")
	}
	return sent
}

func (s *pausedServer) serve(t *testing.T, server *wstest.Server) {
	var socket *wstest.Socket
	now := 0
	for end := range s.ends {
		var sent []packet
		for ; now < end; now++ {
			for ; len(s.due) > 0 && s.due[0].At <= float64(now); s.due = s.due[1:] {
				if socket == nil {
					socket = server.Dial(t, "/ws", "192.0.2.1", nil)
				}
				check(t, socket.WriteMessage(websocket.BinaryMessage, s.due[0].Data))
			}
			time.Sleep(time.Millisecond) // of the fake clock
			synctest.Wait()
			for socket != nil && socket.Unread() > 0 {
				message, _ := socket.Next()
				sent = append(sent, packet{float64(now + 1), message.Data})
			}
		}
		s.sent <- sent
	}
}

func newBridge(t *testing.T, game sim.Game) *wsbridge.Bridge {
	log := slog.New(slog.DiscardHandler)
	db, err := store.Open(t.TempDir(), log)
	check(t, err)
	hub := hub.New(engine.New(engine.Config{Games: []sim.Game{game}, Log: log}))
	bridge, err := wsbridge.New(wsbridge.Config{Arcade: arcade.New(arcade.Config{Hub: hub, Store: db, Log: log})})
	check(t, err)
	t.Cleanup(func() {
		hub.Close("The test is over.")
		check(t, bridge.Shutdown(context.Background()))
		check(t, db.Close())
	})
	return bridge
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
