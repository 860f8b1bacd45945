package sshapp

import (
	"context"
	"io"
	"sync"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/transport/tcp"
)

// A session is one channel, which runs one command.
type session struct {
	server  *Server
	conn    *connection
	channel gossh.Channel
	ticked  tcp.Ticked
	arrival accounts.Arrival
	user    string
	// deadline hangs up on a client that keeps the session waiting.
	deadline *time.Timer
	running  sync.WaitGroup
	typed    *typing
	// releaseLarge is nil unless the session has a place for a large window.
	releaseLarge func()

	// These are settled once the command has been asked for.
	asked  bool
	line   string
	term   string
	env    []string
	window *window // nil without a pty
}

// withSessions replaces the library's session handler, which hangs on an early
// resize, races on a late one, and rewrites the newlines in what is drawn.
func (s *Server) withSessions(server *ssh.Server) error {
	server.ChannelHandlers = map[string]ssh.ChannelHandler{
		"session": s.serveSession,
		"default": func(_ *ssh.Server, _ *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
			connectionOf(ctx).reject(offer, gossh.Prohibited, "this is a game server, and it forwards nothing")
		},
	}
	return nil
}

func (s *Server) serveSession(_ *ssh.Server, conn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	c := connectionOf(ctx)
	arrival := c.arrival(conn.Permissions)
	if err := c.addSession(s.arcade.Moderator.IsAdmin(arrival.Key)); err != nil {
		c.reject(offer, gossh.ResourceShortage, err.Error())
		return
	}
	defer c.removeSession()
	defer s.containPanic(c.hangUp)
	channel, requests, err := offer.Accept()
	if err != nil {
		return
	}
	session := &session{
		server: s, conn: c, channel: channel, ticked: c.ticked, arrival: arrival, user: conn.User(), typed: &c.typed,
		deadline: time.AfterFunc(handshakeLimit, c.hangUp),
	}
	defer session.deadline.Stop()
	session.serve(requests)
	if session.releaseLarge != nil {
		session.releaseLarge()
	}
}

// serve returns when the channel has closed and its command has ended.
func (s *session) serve(requests <-chan *gossh.Request) {
	// No real client sends on this stream, but unread bytes would pile up.
	go discard(s.channel.Stderr())

	defer s.running.Wait()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for request := range requests {
		askedBefore := s.asked
		_ = request.Reply(s.handle(request), nil)
		if s.asked && !askedBefore {
			s.deadline.Reset(silenceLimit)
			s.running.Go(func() { s.run(ctx) })
		}
	}
}

// discard is io.Copy without the 8 KiB that it would hold for each player.
func discard(stream io.Reader) {
	buffer := make([]byte, 128)
	for {
		if _, err := stream.Read(buffer); err != nil {
			return
		}
	}
}
