package duel

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/net/netutil"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/transport/pace"
	"github.com/hovershell/hovershell/protocol"
)

const (
	maxConnections = 8
	// Past maxWaiting messages, a bot's writes block.
	maxWaiting = 256
)

// A listener is the loopback address of one bot for one round.
type listener struct {
	url string
	// path is that of a Unix socket that serves the same, for a bot in a sandbox with no network.
	// It is empty where none can be made.
	path    string
	inbox   chan message
	reached atomic.Bool
	table   *protocol.Table
	// discard drops what comes from then on, and close hangs up.
	discard, close func()
}

// A message is a packet, or one that could not be read, or the end of a connection.
type message struct {
	protocol.Packet
	requestID uint32
	conn      *conn
	at        time.Time
	err       error
	closed    bool
}

func listen(table *protocol.Table) (*listener, error) {
	socket, err := net.Listen("tcp", loopback+":0")
	if err != nil {
		return nil, err
	}
	l := &listener{url: "ws://" + socket.Addr().String() + "/ws", inbox: make(chan message, maxWaiting), table: table}
	open, hangUp := context.WithCancel(context.Background())
	wanted, discard := context.WithCancel(open)
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			defer socket.Close()
			defer context.AfterFunc(open, func() { _ = socket.Close() })()
			l.read(wanted, socket)
		}
	})}
	go func() { _ = server.Serve(netutil.LimitListener(socket, maxConnections)) }() // it reports the close
	remove := l.serveUnix(server)
	l.discard, l.close = discard, func() {
		hangUp()
		_ = server.Close()
		remove()
	}
	return l, nil
}

// serveUnix fails quietly, since only a sandbox needs it, and its recipe says when it is missing.
func (l *listener) serveUnix(server *http.Server) (remove func()) {
	dir, err := os.MkdirTemp("", "duel")
	if err != nil {
		return func() {}
	}
	if socket, err := net.Listen("unix", filepath.Join(dir, "socket")); err == nil {
		l.path = socket.Addr().String()
		go func() { _ = server.Serve(netutil.LimitListener(socket, maxConnections)) }()
	}
	return func() { _ = os.RemoveAll(dir) }
}

func (l *listener) read(wanted context.Context, socket *websocket.Conn) {
	l.reached.Store(true)
	c := &conn{socket: socket}
	socket.SetReadLimit(limits.MaxMessage)
	socket.SetPongHandler(func(string) error {
		c.ponged.Store(true)
		c.pacer.Answered(time.Now())
		return nil
	})
	for heard, closed := false, false; !closed; {
		_, data, err := socket.ReadMessage()
		closed = err != nil
		m := message{conn: c, at: time.Now(), closed: closed, err: err}
		if !closed {
			m.Packet, m.err = l.table.Decode(data)
			m.requestID = protocol.RequestID(m.Message)
			if m.err != nil {
				m.requestID = protocol.PeekRequestID(data)
			}
		}
		if !heard && !closed {
			c.encoding.Store(uint32(m.Encoding))
			heard = m.err == nil
		}
		select {
		case l.inbox <- m:
		case <-wanted.Done():
		}
	}
}

// A conn is written by its round's goroutine alone.
type conn struct {
	socket *websocket.Conn
	// encoding is that of the first sound packet.
	encoding atomic.Uint32
	token    string
	outbound []byte
	pacer    pace.Pacer
	ponged   atomic.Bool
}

// send leaves a broken connection for the reader to report, after what the bot
// sent first. Its error is one of encoding.
func (c *conn) send(action protocol.Action, body proto.Message, within time.Duration) (stuck bool, err error) {
	encoding, kind, now := protocol.Encoding(c.encoding.Load()), websocket.BinaryMessage, time.Now()
	if c.outbound, err = protocol.Append(c.outbound[:0], encoding, action, body); err != nil {
		return false, err
	}
	if encoding == protocol.Plain {
		kind = websocket.TextMessage
	}
	c.pacer.Wrote(now, len(c.outbound))
	_ = c.socket.SetWriteDeadline(now.Add(within)) // it never fails
	failure, ok := errors.AsType[net.Error](c.socket.WriteMessage(kind, c.outbound))
	return ok && failure.Timeout(), nil
}

// ready probes a bot that is behind, and reports whether it can take a state.
func (c *conn) ready() bool {
	now := time.Now()
	if c.pacer.Probe(now) {
		c.control(websocket.PingMessage, nil)
	}
	return c.pacer.Ready(now)
}

func (c *conn) finish() {
	c.control(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""))
}

func (c *conn) control(kind int, data []byte) {
	_ = c.socket.WriteControl(kind, data, time.Now().Add(exitTime)) // the reader, or the silence, tells of a failure
}
