//go:build soak

package soak

import (
	"context"
	"crypto/ed25519"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
	gossh "golang.org/x/crypto/ssh"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

// An origin reaches the test's own server from one loopback address. Its
// connections end with its context.
type origin struct {
	ctx    context.Context
	server *host.Host
	ip     net.IP
}

func (o origin) dial(address string) (net.Conn, error) {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: o.ip}}
	conn, err := dialer.DialContext(o.ctx, "tcp", address)
	if err == nil {
		context.AfterFunc(o.ctx, func() { _ = conn.Close() })
	}
	return conn, err
}

func (o origin) httpClient() *http.Client {
	return &http.Client{Transport: &http.Transport{
		DialContext: func(context.Context, string, string) (net.Conn, error) { return o.dial(o.server.HTTP) },
	}}
}

// every repeats something until it fails or the context ends.
func (o origin) every(interval time.Duration, do func(turn int) error) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for turn := 0; do(turn) == nil; turn++ {
		select {
		case <-ticker.C:
		case <-o.ctx.Done():
			return
		}
	}
}

// A socket speaks JSON, which costs the server most.
type socket struct{ *websocket.Conn }

func (o origin) socket(path string) (socket, error) {
	dialer := websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return o.dial(o.server.HTTP) }}
	conn, response, err := dialer.Dial("ws://"+o.server.HTTP+path, nil)
	if response != nil {
		_ = response.Body.Close()
	}
	return socket{conn}, err
}

func (s socket) send(action protocol.Action, message proto.Message) error {
	data, _ := protocol.Append(nil, protocol.Plain, action, message)
	return s.WriteMessage(websocket.TextMessage, data)
}

// discard reads, and so answers pings, until the connection ends.
func (s socket) discard() {
	for {
		if _, _, err := s.NextReader(); err != nil {
			return
		}
	}
}

func newKey() gossh.Signer {
	_, private, _ := ed25519.GenerateKey(nil)
	key, _ := gossh.NewSignerFromKey(private)
	return key
}

func handshake(conn net.Conn, user string, key gossh.Signer) (*gossh.Client, error) {
	config := &gossh.ClientConfig{User: user, Auth: []gossh.AuthMethod{gossh.PublicKeys(key)}, HostKeyCallback: gossh.InsecureIgnoreHostKey()}
	link, channels, requests, err := gossh.NewClientConn(conn, "", config)
	if err != nil {
		return nil, err
	}
	return gossh.NewClient(link, channels, requests), nil
}

func (o origin) ssh(user string, key gossh.Signer) (*gossh.Client, error) {
	conn, err := o.dial(o.server.SSH)
	if err != nil {
		return nil, err
	}
	return handshake(conn, user, key)
}

func openScreen(c *gossh.Client, term string, width, height int, command string) (*gossh.Session, io.Writer, error) {
	session, err := c.NewSession()
	if err != nil {
		return nil, nil, err
	}
	keyboard, _ := session.StdinPipe()
	if err := session.RequestPty(term, height, width, nil); err != nil {
		return nil, nil, err
	}
	return session, keyboard, session.Start(command)
}
