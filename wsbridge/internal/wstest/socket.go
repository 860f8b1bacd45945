package wstest

import (
	"net"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// patience is on the fake clock, and longer than any limit under test.
const patience = 2 * time.Minute

// A Socket is a client's end of a WebSocket. It reads all the time, and so
// answers pings, until it is told to stop.
type Socket struct {
	*websocket.Conn
	tb       testing.TB
	received chan Received
	deaf     chan struct{}
	closed   chan struct{}
	// Close hangs up with no closing handshake.
	Close func()
}

// Received is one message from the server.
type Received struct {
	Data []byte
	Text bool
}

// Dial opens a WebSocket from an IP address, which lasts until the test ends.
func (s *Server) Dial(tb testing.TB, path, from string, header http.Header) *Socket {
	tb.Helper()
	dialer := websocket.Dialer{NetDial: func(_, _ string) (net.Conn, error) { return s.connect(from), nil }}
	conn, response, err := dialer.Dial("ws://arcade.test"+path, header)
	if err != nil {
		tb.Fatal(err)
	}
	response.Body.Close()
	socket := &Socket{Conn: conn, tb: tb, received: make(chan Received, 1<<14), deaf: make(chan struct{}), closed: make(chan struct{})}
	socket.Close = sync.OnceFunc(func() {
		close(socket.closed)
		conn.Close()
	})
	tb.Cleanup(socket.Close)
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
	if err := s.WriteMessage(websocket.TextMessage, []byte(text)); err != nil {
		s.tb.Fatal(err)
	}
}

// Next returns the next message, or false if the server has hung up.
func (s *Socket) Next() (Received, bool) {
	s.tb.Helper()
	select {
	case message, open := <-s.received:
		return message, open
	case <-time.After(patience):
		s.tb.Fatal("the server sent nothing, and did not hang up")
		return Received{}, false
	}
}

// Unread returns how many messages have arrived that Next has yet to return.
func (s *Socket) Unread() int { return len(s.received) }
