package sshapp

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/transport/hostkeys"
	"github.com/hovershell/hovershell/sshapp/internal/graphics"
)

const (
	acceptRetry = 50 * time.Millisecond
	// farewellWait bounds a shutdown, so that one stalled client cannot hold it up.
	farewellWait = 3 * time.Second
)

// Config is what a [Server] needs.
type Config struct {
	Arcade *arcade.Arcade
	// KeyDir holds the host keys, which are made on the first start.
	KeyDir string
	Log    *slog.Logger
}

// A Server serves the arcade over SSH.
type Server struct {
	arcade *arcade.Arcade
	log    *slog.Logger
	ssh    *ssh.Server
	images graphics.Cache

	// stopping ends when Shutdown begins, and cut when its patience does.
	stopping, cut context.Context
	stop, cutAll  context.CancelFunc
	running       sync.WaitGroup
	refusing      atomic.Int32

	mu         sync.Mutex
	handshakes int
}

// New loads or makes the host keys, and returns a server that is ready to serve.
func New(config Config) (*Server, error) {
	s := &Server{arcade: config.Arcade, log: cmp.Or(config.Log, slog.Default())}
	s.images.Log = s.log
	var err error
	s.ssh, err = wish.NewServer(wish.WithVersion(version), withHostKeys(config.KeyDir), s.withAuth, s.withSessions)
	if err != nil {
		return nil, err
	}
	s.stopping, s.stop = context.WithCancel(context.Background())
	s.cut, s.cutAll = context.WithCancel(context.Background())
	return s, nil
}

func withHostKeys(dir string) ssh.Option {
	return func(server *ssh.Server) error {
		signers, err := hostkeys.Load(dir)
		for _, signer := range signers {
			server.AddHostKey(signer)
		}
		return err
	}
}

// Serve accepts connections until Shutdown, and then returns nil. It closes the
// listener.
func (s *Server) Serve(listener net.Listener) error {
	defer listener.Close()
	defer context.AfterFunc(s.stopping, func() { _ = listener.Close() })()
	for {
		conn, err := listener.Accept()
		switch {
		case err == nil:
			s.start(conn)
		case s.stopping.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		default:
			// Running out of descriptors passes, and must not end the server.
			s.log.Warn("ssh: cannot accept a connection", "error", err)
			time.Sleep(acceptRetry)
		}
	}
}

func (s *Server) start(conn net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopping.Err() != nil {
		_ = conn.Close()
		return
	}
	s.running.Go(func() { s.serveConn(conn) })
}

// Shutdown stops accepting, and closes each connection once its farewell has
// been read. It cuts those that are left after three seconds, or when ctx ends.
// Close the hub first: that is what tells the players.
func (s *Server) Shutdown(ctx context.Context) error {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, farewellWait)
	defer cancel()
	context.AfterFunc(ctx, s.cutAll)
	s.running.Wait()
	return nil
}
