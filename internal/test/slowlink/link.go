package slowlink

import (
	"context"
	"net"
	"sync"
	"testing"
	"time"
)

// A Shape describes a link. Its zero value adds nothing.
type Shape struct {
	RoundTrip time.Duration
	// BitsPerSecond limits each direction of each connection.
	BitsPerSecond int
}

// A Link forwards connections to one address, or to several in turn.
type Link struct {
	listener net.Listener
	workers  sync.WaitGroup

	mu      sync.Mutex
	targets []string
	shape   Shape
	flowing chan struct{}   // closed, except in a stall
	era     context.Context // of the connections since the last cut
	endEra  context.CancelFunc
}

// Start returns a link to target, which lasts until the test ends.
func Start(tb testing.TB, target string, shape Shape) *Link {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	l := &Link{listener: listener, targets: []string{target}, shape: shape, flowing: make(chan struct{})}
	close(l.flowing)
	l.era, l.endEra = context.WithCancel(context.Background())
	var accepting sync.WaitGroup
	accepting.Go(l.accept)
	tb.Cleanup(func() {
		listener.Close()
		accepting.Wait()
		l.Cut()
		l.workers.Wait()
	})
	return l
}

// Addr is the host and port to dial in place of the target.
func (l *Link) Addr() string { return l.listener.Addr().String() }

// Balance sends new connections to each of the targets in turn.
func (l *Link) Balance(targets ...string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.targets = targets
}

// Reshape changes the link, for open connections too.
func (l *Link) Reshape(shape Shape) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.shape = shape
}

// Stall delivers nothing, in either direction, until Resume. Connections stay
// open, as when a phone loses its signal.
func (l *Link) Stall() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.stalled() {
		l.flowing = make(chan struct{})
	}
}

// Resume ends a stall. Nothing has been lost.
func (l *Link) Resume() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stalled() {
		close(l.flowing)
	}
}

// Cut closes every open connection, and loses what was on the way. New
// connections work.
func (l *Link) Cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.endEra()
	l.era, l.endEra = context.WithCancel(context.Background())
}

func (l *Link) stalled() bool {
	select {
	case <-l.flowing:
		return false
	default:
		return true
	}
}

func (l *Link) condition() (shape Shape, flowing <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.shape, l.flowing
}

func (l *Link) accept() {
	for turn := 0; ; turn++ {
		near, err := l.listener.Accept()
		if err != nil {
			return
		}
		l.mu.Lock()
		era, target := l.era, l.targets[turn%len(l.targets)]
		l.mu.Unlock()
		l.workers.Go(func() { l.connect(era, near, target) })
	}
}
