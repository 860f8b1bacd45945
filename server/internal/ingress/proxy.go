package ingress

import (
	"net"
	"net/netip"
	"slices"

	"github.com/pires/go-proxyproto"
)

// Relayed makes connections from trusted addresses start with a PROXY header,
// which then gives their addresses. All others are left as they are, so a
// header from one of them is never believed.
//
// Accept does not wait for the header. The first use of the connection does,
// RemoteAddr included, for up to ten seconds.
func Relayed(listener net.Listener, trusted []netip.Prefix) net.Listener {
	return withHeaders(listener, trusted, proxyproto.REQUIRE)
}

// MaybeRelayed is [Relayed] with the header optional. That suits HTTP, where a
// proxy may send X-Forwarded-For instead, and a health check sends neither.
func MaybeRelayed(listener net.Listener, trusted []netip.Prefix) net.Listener {
	return withHeaders(listener, trusted, proxyproto.USE)
}

func withHeaders(listener net.Listener, trusted []netip.Prefix, policy proxyproto.Policy) net.Listener {
	return &proxyproto.Listener{
		Listener: listener,
		ConnPolicy: func(conn proxyproto.ConnPolicyOptions) (proxyproto.Policy, error) {
			peer := conn.Upstream.(*net.TCPAddr).AddrPort().Addr().Unmap().WithZone("")
			if slices.ContainsFunc(trusted, func(p netip.Prefix) bool { return p.Contains(peer) }) {
				return policy, nil
			}
			return proxyproto.SKIP, nil
		},
	}
}
