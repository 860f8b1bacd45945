//go:build soak

package soak

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	gossh "golang.org/x/crypto/ssh"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

const accountPrefix = "soaker"

type deeds struct{ visits, lines, resizes, stalls, vanishings, cutOff atomic.Int64 }

func (d *deeds) String() string {
	return fmt.Sprintf("%d visits, %d lines, %d resizes, %d stalls, %d vanishings, %d cut off by the server",
		d.visits.Load(), d.lines.Load(), d.resizes.Load(), d.stalls.Load(), d.vanishings.Load(), d.cutOff.Load())
}

// A stallingConn reads nothing while it is stalled, as a frozen client does.
type stallingConn struct {
	*net.TCPConn
	stalled sync.RWMutex
}

func (c *stallingConn) Read(p []byte) (int, error) {
	c.stalled.RLock()
	c.stalled.RUnlock() //nolint:staticcheck // it only waits for the stall to end
	return c.TCPConn.Read(p)
}

// hands are what a visitor can do on either kind of connection.
type hands struct {
	play, chat, resize, leave func() error
}

type visitor struct {
	server *host.Host
	number int
	done   *deeds
	random *rand.Rand
	key    gossh.Signer
	token  atomic.Value
}

func newVisitor(server *host.Host, number int, done *deeds) *visitor {
	v := &visitor{server: server, number: number, done: done, random: rand.New(rand.NewPCG(uint64(number), 0)), key: newKey()}
	v.token.Store("")
	return v
}

func (v *visitor) name() string { return fmt.Sprint(accountPrefix, v.number) }

func (v *visitor) wait(ctx context.Context, most time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(time.Duration(v.random.Int64N(int64(most)))):
	}
	return ctx.Err() == nil
}

func (v *visitor) comeAndGo(ctx context.Context) {
	for v.wait(ctx, 5*time.Second) {
		if v.visit(ctx) != nil && ctx.Err() == nil {
			v.done.cutOff.Add(1)
		}
	}
}

func (v *visitor) visit(ctx context.Context) error {
	address, open := v.server.SSH, v.openTerminal
	if v.number%3 == 0 {
		address, open = v.server.HTTP, v.openSocket
	}
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	// Ten visitors share each address.
	tcp, err := origin{ctx, v.server, net.IPv4(127, 0, 1, byte(1+v.number/10))}.dial(address)
	if err != nil {
		return err
	}
	conn := &stallingConn{TCPConn: tcp.(*net.TCPConn)}
	game, room := roomOf(v.random.IntN(rooms))
	h, err := open(conn, game, room)
	v.done.visits.Add(1)
	for err == nil && v.wait(ctx, 500*time.Millisecond) {
		switch dice := v.random.IntN(400); {
		case dice < 1:
			v.done.stalls.Add(1)
			conn.stalled.Lock()
			v.wait(ctx, 70*time.Second)
			conn.stalled.Unlock()
		case dice < 3:
			v.done.vanishings.Add(1)
			return conn.SetLinger(0)
		case dice < 5:
			return h.leave()
		case dice < 15:
			v.done.lines.Add(1)
			err = h.chat()
		case dice < 20 && h.resize != nil:
			v.done.resizes.Add(1)
			err = h.resize()
		default:
			err = h.play()
		}
	}
	return err
}

func (v *visitor) openTerminal(conn net.Conn, game, room string) (hands, error) {
	c, err := handshake(conn, v.name(), v.key)
	if err != nil {
		return hands{}, err
	}
	session, keyboard, err := openScreen(c, []string{"xterm-256color", "xterm", "vt100"}[v.random.IntN(3)], 80, 24, game+" "+room)
	if err != nil {
		return hands{}, err
	}
	typing := func(keys string) error { _, err := io.WriteString(keyboard, keys); return err }
	return hands{
		play:   func() error { return typing(string("wasdqezc    \t"[v.random.IntN(13)])) },
		chat:   func() error { return typing("\rhéllo 日本 👍🏽\r") },
		resize: func() error { return session.WindowChange(v.random.IntN(130), v.random.IntN(420)) },
		leave:  func() error { _ = typing("\x03\x03"); _ = session.Wait(); return nil },
	}, nil
}

func (v *visitor) openSocket(conn net.Conn, game, room string) (hands, error) {
	dialer := websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return conn, nil }}
	socket, response, err := dialer.Dial(v.server.WebSocket(), nil)
	if err != nil {
		return hands{}, err
	}
	defer response.Body.Close()
	go keepToken(socket, &v.token)
	encoding := protocol.Encoding(v.random.IntN(3))
	send := func(action protocol.Action, message proto.Message) error {
		data, _ := protocol.Append(nil, encoding, action, message)
		return socket.WriteMessage(websocket.BinaryMessage, data)
	}
	input := map[string]protocol.Action{"tanks": protocol.ActionTanksInput, "snakes": protocol.ActionSnakesInput}[game]
	return hands{
		play: func() error {
			return send(input, &protocol.Input{MoveX: v.random.Int32N(3) - 1, MoveY: v.random.Int32N(3) - 1, Buttons: v.random.Uint32N(4)})
		},
		chat:  func() error { return send(protocol.ActionSay, &protocol.Say{Text: "<b>hi</b> \x1b[2J"}) },
		leave: func() error { return send(protocol.ActionLeave, new(protocol.Leave)) },
	}, send(protocol.ActionJoin, &protocol.Join{Name: v.name(), Token: v.token.Load().(string), Game: game, Room: room, Queue: true})
}

// keepToken reads until the connection ends. Once it has a token it decodes nothing.
func keepToken(socket *websocket.Conn, token *atomic.Value) {
	table := protocol.NewTable()
	for {
		_, data, err := socket.ReadMessage()
		if err != nil {
			return
		}
		if token.Load() == "" {
			packet, _ := table.Decode(data)
			if joined, ok := packet.Message.(interface{ GetToken() string }); ok {
				token.Store(joined.GetToken())
			}
		}
	}
}
