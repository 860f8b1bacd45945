package wstest

import (
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"
)

// A Socket is a client's end of a WebSocket. It reads all the time, and so
// answers pings, until it is told to stop.
type Socket struct {
	*websocket.Conn
	inbox
	deaf     chan struct{}
	closed   chan struct{}
	mishears atomic.Bool
	// Close hangs up with no closing handshake.
	Close func()
}

// Dial opens a WebSocket from an IP address, which lasts until the test ends.
func (s *Server) Dial(tb testing.TB, path, from string, header http.Header) *Socket {
	tb.Helper()
	dialer := websocket.Dialer{NetDial: func(_, _ string) (net.Conn, error) { return s.connect(from), nil }}
	conn, response, err := dialer.Dial("ws://arcade.test"+path, header)
	must(tb, err)
	response.Body.Close()
	socket := &Socket{Conn: conn, inbox: newInbox(tb), deaf: make(chan struct{}), closed: make(chan struct{})}
	socket.Close = sync.OnceFunc(func() {
		close(socket.closed)
		conn.Close()
	})
	tb.Cleanup(socket.Close)
	pong := conn.PingHandler()
	conn.SetPingHandler(func(data string) error {
		if socket.mishears.Load() {
			data = "what?"
		}
		return pong(data)
	})
	go socket.read()
	return socket
}

func (s *Socket) read() {
	defer close(s.received)
	for {
		kind, data, err := s.ReadMessage()
		if err != nil {
			return
		}
		select {
		case s.received <- Received{data, kind == websocket.TextMessage}:
		case <-s.closed:
		}
		select {
		case <-s.deaf:
			<-s.closed
		default:
		}
	}
}

// StopReading makes the next message the last one read.
func (s *Socket) StopReading() { close(s.deaf) }

// Send writes one text message.
func (s *Socket) Send(text string) {
	s.tb.Helper()
	must(s.tb, s.WriteMessage(websocket.TextMessage, []byte(text)))
}

// Mishear makes the socket answer pings with the wrong data.
func (s *Socket) Mishear() { s.mishears.Store(true) }
