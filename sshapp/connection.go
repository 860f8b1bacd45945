package sshapp

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/transport/tcp"
)

// closeGrace lets a client hang up first at a shutdown. One that is hung up on
// adds a complaint of its own to the farewell.
const closeGrace = 500 * time.Millisecond

// A connection is one client's socket. It slows a flood of input by reading
// slowly, and closes itself when it has had no session for too long.
type connection struct {
	net.Conn
	ticked tcp.Ticked
	server *Server
	addr   netip.Addr
	input  *rate.Limiter
	payer  limits.Payer
	// pastLimit is why a spare connection is only for an admin, or nil.
	pastLimit error
	toldLimit bool
	// authenticated gives up the connection's place among the handshakes.
	authenticated func()
	open          context.Context
	markClosed    context.CancelFunc
	typed         typing
	rejecting     atomic.Int32

	mu       sync.Mutex
	sessions int
	// place is what the connection counts as at its address, until release.
	place   *limits.Place
	release func()
	places  []func()       // releases for the sessions after the first
	running sync.WaitGroup // the same sessions
	vacant  *time.Timer
}

// typing is what terminals have taken, and their connection has yet to pay for.
type typing struct{ bytes, presses atomic.Int64 }

func (s *Server) newConnection(conn net.Conn, addr netip.Addr, authenticated func()) *connection {
	c := &connection{
		Conn: conn, ticked: tcp.TickedOf(conn), server: s, addr: addr, authenticated: authenticated,
		input: rate.NewLimiter(inputBytesPerSecond, inputBurst), payer: s.arcade.Addresses.Guest(addr, nil),
	}
	tcp.SetUserTimeout(conn, silenceLimit)
	c.open, c.markClosed = context.WithCancel(context.Background())
	c.vacant = time.AfterFunc(handshakeLimit, c.hangUp)
	return c
}

func (c *connection) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer[:min(len(buffer), maxRead)])
	if err != nil {
		return n, err
	}
	c.payer.Wait(limits.SSHByte, n)
	if bytes := c.typed.bytes.Swap(0); bytes > 0 {
		c.payer.Wait(limits.Key, int(bytes))
	}
	if presses := c.typed.presses.Swap(0); presses > 0 {
		c.payer.Wait(limits.KeyPress, int(presses))
	}
	return n, c.input.WaitN(c.open, n)
}

// Write hangs up on a client that has gone. The SSH library would first read all
// that it had sent, which after a flood takes a minute.
func (c *connection) Write(data []byte) (int, error) {
	n, err := c.Conn.Write(data)
	if err != nil {
		c.hangUp()
	}
	return n, err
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

// addSession counts a session. Each could hold a seat and a room, so any but the
// first also counts as a connection of its address. An admin's are free.
func (c *connection) addSession(admin bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.sessions == maxSessions || c.open.Err() != nil {
		return fmt.Errorf("the limit is %d sessions on one connection", maxSessions)
	}
	if err := c.countAs(limits.Connection); err != nil {
		return err
	}
	if !admin {
		if err := c.payForSession(); err != nil {
			return err
		}
	}
	c.sessions++
	if c.sessions == 2 {
		c.ticked.Hurry() // one session's match must not slow another's menu
	}
	c.running.Add(1)
	c.vacant.Stop()
	return nil
}

func (c *connection) payForSession() error {
	if err := c.payer.Spend(limits.Session); err != nil || c.sessions == 0 {
		return err
	}
	release, err := c.server.arcade.Addresses.Hold(c.addr, limits.Connection)
	if err == nil {
		c.places = append(c.places, release)
	}
	return err
}

func (c *connection) removeSession() {
	c.mu.Lock()
	c.sessions--
	if c.sessions == 1 {
		c.ticked.Relax()
	}
	if last := len(c.places) - 1; last >= 0 {
		c.places[last]()
		c.places = c.places[:last]
	}
	c.mu.Unlock()
	c.awaitSession()
	c.running.Done()
}

func (c *connection) leavePlace() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.release()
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
