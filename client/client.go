package client

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/transport/states"
	"github.com/hovershell/hovershell/protocol"
)

const (
	handshakeTimeout = 30 * time.Second
	sendTimeout      = 30 * time.Second
	closeTimeout     = time.Second
	// largestPacket is a header and the longest payload that it can count.
	largestPacket = 8 + 1<<24
)

// Options say how to connect. The zero value speaks plain JSON.
type Options struct {
	Encoding protocol.Encoding
	// Actions are a game's own. If they use components of Hovershell's, they
	// replace all of its actions but Ping and Pong.
	Actions []protocol.Action
	// Header is sent with the WebSocket handshake.
	Header http.Header
	// Deltas asks for each state as its difference from the last, which takes about a
	// tenth of the bytes. They are still received as whole states.
	Deltas bool
}

// A Client is one WebSocket connection.
type Client struct {
	socket   *websocket.Conn
	encoding protocol.Encoding

	// These belong to the goroutine that receives.
	table   *protocol.Table
	inbound []byte
	terrain *protocol.Terrain
	deltas  states.Reader
	state   protocol.Action // of the game that was joined last

	sending  sync.Mutex // guards the rest, and writes to the socket
	outbound []byte
	input    protocol.Action // of the game that was joined last
	inputSeq uint32
	lastID   uint32 // of a request
}

// Dial connects to a server, at a URL such as ws://localhost:8080/ws. The
// context bounds only the dialling.
func Dial(ctx context.Context, url string, options Options) (*Client, error) {
	table, err := newTable(options.Actions)
	if err == nil && options.Deltas {
		err = table.Add(protocol.ActionDelta)
	}
	if err != nil {
		return nil, err
	}
	if options.Deltas && strings.Contains(url, "?") {
		url += "&deltas=1"
	} else if options.Deltas {
		url += "?deltas=1"
	}
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: handshakeTimeout, WriteBufferSize: 512}
	socket, response, err := dialer.DialContext(ctx, url, options.Header)
	if response != nil {
		defer response.Body.Close()
	}
	switch {
	case err != nil && response != nil:
		reason, _ := io.ReadAll(io.LimitReader(response.Body, 200))
		return nil, fmt.Errorf("connect to %s: %s: %q", url, response.Status, strings.TrimSpace(string(reason)))
	case err != nil:
		return nil, fmt.Errorf("connect to %s (a URL is like ws://localhost:8080/ws): %w", url, err)
	}
	socket.SetReadLimit(largestPacket)
	return &Client{socket: socket, encoding: options.Encoding, table: table}, nil
}

func newTable(own []protocol.Action) (*protocol.Table, error) {
	if slices.ContainsFunc(own, func(a protocol.Action) bool { return a.Component() < protocol.FirstOwnComponent }) {
		table := new(protocol.Table)
		return table, table.Add(append([]protocol.Action{protocol.ActionPing}, own...)...)
	}
	table := protocol.NewTable()
	return table, table.Add(own...)
}

// Send sends any action. The message must be of the action's type.
func (c *Client) Send(action protocol.Action, message proto.Message) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	return c.write(action, message)
}

func (c *Client) write(action protocol.Action, message proto.Message) (err error) {
	if c.outbound, err = protocol.Append(c.outbound[:0], c.encoding, action, message); err != nil {
		return err
	}
	kind := websocket.BinaryMessage
	if c.encoding == protocol.Plain {
		kind = websocket.TextMessage
	}
	if err = c.socket.SetWriteDeadline(time.Now().Add(sendTimeout)); err == nil {
		err = c.socket.WriteMessage(kind, c.outbound)
	}
	if err != nil {
		return fmt.Errorf("send %s: %w", action.Name, err)
	}
	return nil
}

// Close ends the connection. To give up a seat at once, send Leave first.
func (c *Client) Close() error {
	goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
	// The server may have gone already, and then there is nobody to tell.
	_ = c.socket.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(closeTimeout))
	return c.socket.Close()
}
