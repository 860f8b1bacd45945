package ingress

import (
	"container/list"
	"crypto/tls"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"

	"github.com/pires/go-proxyproto"

	"github.com/hovershell/hovershell/internal/people/limits"
)

// socketsPerVisitor is how many connections a browser opens to one site.
const socketsPerVisitor = 6

// Sockets bounds the connections of HTTP servers, for each address and in all.
// Past a bound it closes the one that has been idle longest, which a browser
// opens again unnoticed, so that a newcomer always gets in. WebSockets have
// limits of their own.
type Sockets struct {
	addresses *limits.Addresses
	trusted   []netip.Prefix
	total     int

	mu sync.Mutex
	// The lists hold sockets, the longest unchanged first.
	all       list.List
	byAddress map[netip.Prefix]*list.List
	byConn    map[net.Conn]*socket
}

type socket struct {
	conn              net.Conn
	network           netip.Prefix
	active, headerDue bool
	inAll, inPeers    *list.Element
}

// NewSockets leaves three quarters of the process's descriptors for players,
// admins and the database. Trusted proxies count only towards that total.
func NewSockets(addresses *limits.Addresses, trusted []netip.Prefix, most int) *Sockets {
	total := int(min(maxDescriptors()/4, uint64(most)))
	return &Sockets{addresses: addresses, trusted: trusted, total: total, byAddress: map[netip.Prefix]*list.List{}, byConn: map[net.Conn]*socket{}}
}

// Track is for [http.Server.ConnState].
func (s *Sockets) Track(conn net.Conn, state http.ConnState) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch known := s.byConn[conn]; {
	case state == http.StateNew:
		// The accept loop must not wait for a PROXY header, so until its first
		// request a relayed connection counts as the relay's.
		if relayed, ok := underTLS(conn).(*proxyproto.Conn); ok {
			s.admit(&socket{conn: conn, headerDue: true}, relayed.Raw().RemoteAddr())
		} else {
			s.admit(&socket{conn: conn}, conn.RemoteAddr())
		}
	case known == nil:
	case state == http.StateActive && known.headerDue:
		s.forget(known)
		s.admit(&socket{conn: conn, active: true}, conn.RemoteAddr())
	case state == http.StateHijacked || state == http.StateClosed:
		s.forget(known)
	default:
		known.active = state == http.StateActive
		s.all.MoveToBack(known.inAll)
		s.byAddress[known.network].MoveToBack(known.inPeers)
	}
}

func (s *Sockets) admit(added *socket, from net.Addr) {
	peer, _ := netip.ParseAddrPort(from.String()) // a PROXY header may name a socket that has no IP address
	addr := peer.Addr().Unmap().WithZone("")
	limited := s.addresses.Max > 0 && !slices.ContainsFunc(s.trusted, func(p netip.Prefix) bool { return p.Contains(addr) })
	if limited && s.addresses.Guest(addr, nil).Spend(limits.Socket) != nil {
		hangUp(added.conn)
		return
	}
	added.network = limits.Network(addr)
	if peers := s.byAddress[added.network]; limited && peers != nil && peers.Len() >= socketsPerVisitor*s.addresses.Max {
		s.evict(peers)
	} else if s.all.Len() >= s.total {
		s.evict(s.crowded())
	}
	if s.byAddress[added.network] == nil {
		s.byAddress[added.network] = list.New()
	}
	added.inAll, added.inPeers = s.all.PushBack(added), s.byAddress[added.network].PushBack(added)
	s.byConn[added.conn] = added
}

// crowded returns the sockets of an address that has over a quarter of all, so that it cannot push out others'. Otherwise it returns all.
func (s *Sockets) crowded() *list.List {
	most := new(list.List)
	for _, peers := range s.byAddress {
		if peers.Len() > most.Len() {
			most = peers
		}
	}
	if most.Len() > s.total/4 {
		return most
	}
	return &s.all
}

// evict closes the first idle socket of a list, or its first if none is idle.
func (s *Sockets) evict(among *list.List) {
	chosen := among.Front().Value.(*socket)
	for e := among.Front(); e != nil; e = e.Next() {
		if candidate := e.Value.(*socket); !candidate.active {
			chosen = candidate
			break
		}
	}
	s.forget(chosen)
	hangUp(chosen.conn)
}

func (s *Sockets) forget(gone *socket) {
	delete(s.byConn, gone.conn)
	s.all.Remove(gone.inAll)
	peers := s.byAddress[gone.network]
	peers.Remove(gone.inPeers)
	if peers.Len() == 0 {
		delete(s.byAddress, gone.network)
	}
}

// hangUp skips TLS's own goodbye, which could wait for the peer.
func hangUp(conn net.Conn) { _ = underTLS(conn).Close() }

func underTLS(conn net.Conn) net.Conn {
	if secured, ok := conn.(*tls.Conn); ok {
		return secured.NetConn()
	}
	return conn
}
