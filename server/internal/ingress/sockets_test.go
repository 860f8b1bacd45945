package ingress

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pires/go-proxyproto"

	"github.com/hovershell/hovershell/internal/people/limits"
)

type fakeSocket struct {
	net.Conn
	from   string
	closed bool
}

func (s *fakeSocket) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(s.from)} }

func (s *fakeSocket) Close() error {
	s.closed = true
	return nil
}

func openSockets(s *Sockets, from string, count int) (opened []*fakeSocket) {
	for range count {
		opened = append(opened, &fakeSocket{from: from})
		s.Track(opened[len(opened)-1], http.StateNew)
	}
	return opened
}

func wantClosed(t *testing.T, sockets []*fakeSocket, want ...int) {
	t.Helper()
	var got []int
	for i, socket := range sockets {
		if socket.closed {
			got = append(got, i)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("closed %v, want %v", got, want)
	}
}

func TestAnAddressLosesItsLongestIdleSocket(t *testing.T) {
	s := NewSockets(&limits.Addresses{Max: 1}, nil, 4096)
	other, own := openSockets(s, "192.0.2.2", 1), openSockets(s, "192.0.2.1", 6)
	s.Track(own[0], http.StateActive)
	s.Track(own[1], http.StateIdle)
	s.Track(own[2], http.StateHijacked)
	own = append(own, openSockets(s, "192.0.2.1", 4)...)
	wantClosed(t, own, 3, 4, 5)
	wantClosed(t, other)
	for _, socket := range append(own, other...) {
		s.Track(socket, http.StateClosed)
	}
	if s.all.Len()+len(s.byAddress)+len(s.byConn) > 0 {
		t.Error("a closed socket is remembered")
	}
}

func TestAProxyCountsOnlyTowardsTheTotal(t *testing.T) {
	s := NewSockets(&limits.Addresses{Max: 1}, []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}, 4096)
	s.total = 20
	proxied := openSockets(s, "192.0.2.1", 20)
	wantClosed(t, proxied)
	for _, socket := range proxied {
		s.Track(socket, http.StateActive)
	}
	wantClosed(t, openSockets(s, "198.51.100.1", 1))
	wantClosed(t, proxied, 0)
}

func TestSocketsPastTheRateAreClosedAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSockets(&limits.Addresses{Max: 64}, nil, 4096)
		for range 2000 {
			socket := openSockets(s, "192.0.2.1", 1)
			wantClosed(t, socket)
			s.Track(socket[0], http.StateClosed)
		}
		wantClosed(t, openSockets(s, "192.0.2.1", 1), 0)
	})
}

// A relaySocket sends a PROXY header when it is read.
type relaySocket struct {
	*fakeSocket
	header *strings.Reader
}

func (s relaySocket) Read(p []byte) (int, error)    { return s.header.Read(p) }
func (relaySocket) SetReadDeadline(time.Time) error { return nil }

func TestARelayedSocketIsNotWaitedForAndThenCountsAsItsVisitors(t *testing.T) {
	s := NewSockets(&limits.Addresses{Max: 1}, []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}, 4096)
	var own []*fakeSocket
	for range socketsPerVisitor + 1 {
		raw := relaySocket{&fakeSocket{from: "192.0.2.1"}, strings.NewReader("PROXY TCP4 198.51.100.7 192.0.2.9 4000 80\r\n")}
		own = append(own, raw.fakeSocket)
		conn := proxyproto.NewConn(raw)
		s.Track(conn, http.StateNew)
		if int64(raw.header.Len()) < raw.header.Size() {
			t.Fatal("the accept loop read the header")
		}
		s.Track(conn, http.StateActive)
	}
	wantClosed(t, own, 0)
}

func TestOnAFullServerTheAddressWithMostSocketsLosesOne(t *testing.T) {
	s := NewSockets(&limits.Addresses{Max: 64}, nil, 128)
	honest := openSockets(s, "192.0.2.2", 2)
	for range 300 {
		s.Track(openSockets(s, "192.0.2.1", 1)[0], http.StateActive)
	}
	wantClosed(t, honest)
}
