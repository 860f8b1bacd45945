package wstest

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"testing"
)

// A Server is an HTTP server that only its own Dial can reach.
type Server struct {
	arrivals chan net.Conn
	closed   chan struct{}
}

// Serve starts a server that lasts until the test ends.
func Serve(tb testing.TB, handler http.Handler) *Server {
	s := &Server{arrivals: make(chan net.Conn), closed: make(chan struct{})}
	server := &http.Server{Handler: handler}
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener{s}) })
	tb.Cleanup(func() {
		server.Close()
		serving.Wait()
	})
	return s
}

// connect returns a connection that the server sees as coming from an address.
// The client's writes are buffered. The server's are not, as if the socket were
// always one write short of full.
func (s *Server) connect(from string) net.Conn {
	near, far := net.Pipe()
	s.arrivals <- serverEnd{far, net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(from), 1234))}
	ctx, cancel := context.WithCancel(context.Background())
	end := clientEnd{near, make(chan []byte, 1<<14), cancel}
	go func() {
		for {
			select {
			case data := <-end.written:
				_, _ = near.Write(data)
			case <-ctx.Done():
				return
			}
		}
	}()
	return end
}

type listener struct{ *Server }

func (l listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.arrivals:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l listener) Close() error {
	close(l.closed)
	return nil
}

func (listener) Addr() net.Addr { return &net.TCPAddr{} }

type serverEnd struct {
	net.Conn
	remote net.Addr
}

func (e serverEnd) RemoteAddr() net.Addr { return e.remote }

type clientEnd struct {
	net.Conn
	written chan []byte
	cancel  func()
}

func (e clientEnd) Write(data []byte) (int, error) {
	e.written <- bytes.Clone(data)
	return len(data), nil
}

func (e clientEnd) Close() error {
	e.cancel()
	return e.Conn.Close()
}
