package sshapp

import (
	"context"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"
)

// closeGrace lets a client hang up first at a shutdown. One that is hung up on
// adds a complaint of its own to the farewell.
const closeGrace = 500 * time.Millisecond

// A connection is one client's socket. It slows a flood of input by reading
// slowly, and closes itself when it has had no session for too long.
type connection struct {
	net.Conn
	server *Server
	addr   netip.Addr
	input  *rate.Limiter
	// authenticated gives up the connection's place among the handshakes.
	authenticated func()
	open          context.Context
	markClosed    context.CancelFunc
	rejecting     atomic.Int32

	mu       sync.Mutex
	sessions int
	running  sync.WaitGroup // the same sessions
	vacant   *time.Timer
}

func (s *Server) newConnection(conn net.Conn, addr netip.Addr, authenticated func()) *connection {
	c := &connection{
		Conn: conn, server: s, addr: addr, authenticated: authenticated,
		input: rate.NewLimiter(inputBytesPerSecond, inputBurst),
	}
	c.open, c.markClosed = context.WithCancel(context.Background())
	c.vacant = time.AfterFunc(handshakeLimit, c.hangUp)
	return c
}

func (c *connection) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer[:min(len(buffer), inputBurst)])
	if err != nil {
		return n, err
	}
	return n, c.input.WaitN(c.open, n)
}

func (c *connection) hangUp() {
	c.markClosed()
	_ = c.Close()
}

// reject refuses a channel. The library starts a goroutine for each, and they
// would pile up behind a client that asks without reading the answers.
func (c *connection) reject(offer gossh.NewChannel, reason gossh.RejectionReason, why string) {
	defer c.rejecting.Add(-1)
	if c.rejecting.Add(1) > maxUnreadRefusals {
		c.hangUp()
	}
	_ = offer.Reject(reason, why)
}

// addSession reports false at the limit.
func (c *connection) addSession() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.sessions == maxSessions || c.open.Err() != nil {
		return false
	}
	c.sessions++
	c.running.Add(1)
	c.vacant.Stop()
	return true
}

func (c *connection) removeSession() {
	c.mu.Lock()
	c.sessions--
	c.mu.Unlock()
	c.awaitSession()
	c.running.Done()
}

// finish closes the connection, and waits until its visits have ended.
func (c *connection) finish() {
	c.mu.Lock()
	c.hangUp()
	c.vacant.Stop()
	c.mu.Unlock()
	c.running.Wait()
}

// awaitSession starts the wait afresh, if there is no session.
func (c *connection) awaitSession() {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.sessions > 0 || c.open.Err() != nil:
	case c.server.stopping.Err() != nil:
		c.vacant.Reset(closeGrace)
	default:
		c.vacant.Reset(handshakeLimit)
	}
}
