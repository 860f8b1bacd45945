package sshapp

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/request"
)

// waitProbeInterval keeps a waiting shell's connection open through NATs and relays.
const waitProbeInterval = 30 * time.Second

var (
	errInterrupted = errors.New("stopped waiting")
	errStopping    = errors.New("the server is stopping, so this wait has ended: try again in a minute")
)

// wait answers a command that may take hours. It has no visit, and costs only a probe now and then.
func (s *session) wait(ctx context.Context, call *request.Call) error {
	if err := s.conn.countAsWaiting(); err != nil {
		return err
	}
	s.deadline.Stop()
	defer s.deadline.Reset(silenceLimit)
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	defer context.AfterFunc(s.server.stopping, func() { end(errStopping) })()
	go s.awaitInterrupt(end)
	s.keepOpen(ctx)
	output, err := call.Wait(ctx, func() { s.complain("Waiting until someone calls for a game or challenges you. Ctrl+C stops.") })
	if err == nil {
		s.print(s.channel.Stderr(), "\a")
		s.print(s.channel, output)
	}
	return err
}

// awaitInterrupt takes the input, which would otherwise pile up. With a pty, Ctrl+C comes as part of it.
func (s *session) awaitInterrupt(end context.CancelCauseFunc) {
	buffer := make([]byte, 128)
	for {
		n, err := s.channel.Read(buffer)
		if s.window != nil && slices.Contains(buffer[:n], ansi.ETX) {
			end(errInterrupted)
		}
		if err != nil {
			return
		}
	}
}

// keepOpen asks for no answer: TCP finds a client that has gone by its missing acknowledgement.
func (s *session) keepOpen(ctx context.Context) {
	time.AfterFunc(waitProbeInterval, func() {
		if ctx.Err() == nil {
			_, _ = s.channel.SendRequest("keepalive@openssh.com", false, nil) // a write that fails hangs up
			s.keepOpen(ctx)
		}
	})
}

// countAsWaiting gives the connection's place back to the players, if it does nothing but wait.
func (c *connection) countAsWaiting() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.sessions > 1 || c.pastLimit != nil {
		return nil
	}
	return c.countAs(limits.WaitingShell)
}

// countAs exchanges the connection's place for one of another kind. It needs the lock.
func (c *connection) countAs(kind *limits.Place) error {
	if c.place == kind {
		return nil
	}
	release, err := c.server.arcade.Addresses.Hold(c.addr, kind)
	if err == nil {
		c.release()
		c.place, c.release = kind, release
	}
	return err
}
