package sshapp

import (
	"net"
	"net/netip"
	"slices"
	"sync"
	"syscall"
)

// A network is a listener in memory, so that tests can run on a fake clock.
type network struct {
	arrivals chan net.Conn
	closed   chan struct{}
	once     sync.Once
}

func (n *network) Accept() (net.Conn, error) {
	select {
	case conn := <-n.arrivals:
		return conn, nil
	case <-n.closed:
		return nil, net.ErrClosed
	}
}

func (n *network) Close() error {
	n.once.Do(func() { close(n.closed) })
	return nil
}

func (n *network) Addr() net.Addr { return &net.TCPAddr{} }

// A wire is the client's end of a connection that buffers as TCP does.
type wire struct {
	net.Conn
	// lost is closed to lose everything from then on, in both directions.
	lost chan struct{}
	// hungUp is closed once the server has closed its end.
	hungUp chan struct{}
	// reset is closed to fail the server's writes, while it can still read what was sent.
	reset chan struct{}
}

type serverEnd struct {
	net.Conn
	remote func() net.Addr
	reset  <-chan struct{}
}

func (c serverEnd) Write(data []byte) (int, error) {
	if isClosed(c.reset) {
		return 0, syscall.ECONNRESET
	}
	return c.Conn.Write(data)
}

func (c serverEnd) RemoteAddr() net.Addr { return c.remote() }

func from(address string) func() net.Addr {
	return func() net.Addr {
		return net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(address), 40000))
	}
}

func (n *network) dial(remote func() net.Addr) *wire {
	client, clientSide := net.Pipe()
	server, serverSide := net.Pipe()
	w := &wire{Conn: client, lost: make(chan struct{}), hungUp: make(chan struct{}), reset: make(chan struct{})}
	go w.relay(clientSide, serverSide, make(chan struct{}))
	go w.relay(serverSide, clientSide, w.hungUp)
	n.arrivals <- serverEnd{server, remote, w.reset}
	return w
}

func (w *wire) relay(source, sink net.Conn, ended chan struct{}) {
	queue := make(chan []byte, 1024)
	go func() {
		defer sink.Close()
		for data := range queue {
			_, _ = sink.Write(data)
		}
	}()
	defer close(queue)
	defer close(ended)
	buffer := make([]byte, 4096)
	for {
		n, err := source.Read(buffer)
		if err != nil {
			return
		}
		if !isClosed(w.lost) {
			queue <- slices.Clone(buffer[:n])
		}
	}
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

func newNetwork() *network {
	return &network{arrivals: make(chan net.Conn), closed: make(chan struct{})}
}
