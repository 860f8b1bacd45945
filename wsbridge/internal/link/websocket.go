package link

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hovershell/hovershell/internal/people/limits"
)

// maxSkipped is how much of an oversized message is read and thrown away, to
// keep the connection.
const maxSkipped = 1 << 20

// Write buffers are borrowed for one message, so an idle connection holds
// none. They are large enough for a state to go out in one system call.
var writeBuffers sync.Pool

// Upgrade answers a WebSocket handshake, whose origin the caller has checked.
// After an error, fail has been called or the connection is gone.
func Upgrade(w http.ResponseWriter, r *http.Request, fail func(status int, reason error)) (*Conn, error) {
	upgrader := websocket.Upgrader{
		HandshakeTimeout: Greeting,
		ReadBufferSize:   512,
		WriteBufferSize:  limits.MaxMessage,
		WriteBufferPool:  &writeBuffers,
		CheckOrigin:      func(*http.Request) bool { return true },
		Error:            func(_ http.ResponseWriter, _ *http.Request, status int, reason error) { fail(status, reason) },
	}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return nil, err
	}
	wire := &socket{conn: conn}
	c := New(wire)
	wire.throttle = c.throttle
	return c, nil
}

type socket struct {
	conn     *websocket.Conn
	throttle func(bytes int) // for what Read does not return
	received bytes.Buffer
	rest     io.Reader // of an oversized message
	// awaited is in the ping that is in flight. It cannot be guessed, so a
	// client cannot answer without reading.
	awaited atomic.Pointer[string]
}

func (s *socket) Read() ([]byte, error) {
	if s.rest != nil {
		skipped, err := io.CopyN(io.Discard, s.rest, maxSkipped)
		if !errors.Is(err, io.EOF) {
			return nil, websocket.ErrReadLimit
		}
		s.throttle(int(skipped))
		s.rest = nil
	}
	_, message, err := s.conn.NextReader()
	if err != nil {
		return nil, err
	}
	s.received.Reset()
	if _, err := s.received.ReadFrom(io.LimitReader(message, limits.MaxMessage+1)); err != nil {
		return nil, err
	}
	if s.received.Len() > limits.MaxMessage {
		s.rest = message
		return nil, ErrTooLarge
	}
	return s.received.Bytes(), nil
}

func (s *socket) Write(message Message) error {
	kind := websocket.BinaryMessage
	if message.Text {
		kind = websocket.TextMessage
	}
	return s.conn.WriteMessage(kind, message.Data)
}

func (s *socket) OnAnswer(answered func()) {
	// Control frames never reach Read, so they have a limit of their own.
	controls := newLimiter()
	throttle := func() {
		time.Sleep(controls.Reserve().Delay())
		s.throttle(0)
	}
	answerPing := s.conn.PingHandler()
	s.conn.SetPingHandler(func(data string) error {
		throttle()
		return answerPing(data)
	})
	s.conn.SetPongHandler(func(data string) error {
		if awaited := s.awaited.Load(); awaited != nil && *awaited == data {
			s.awaited.Store(nil)
			answered()
		} else {
			throttle()
		}
		return nil
	})
}

func (s *socket) Probe() error {
	nonce := rand.Text()[:8]
	s.awaited.Store(&nonce)
	return s.conn.WriteMessage(websocket.PingMessage, []byte(nonce))
}

func (s *socket) Ordered() bool { return true }

func (s *socket) Finish() {
	if s.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")) != nil {
		s.Close()
	}
}

func (s *socket) Close() { s.conn.Close() }
