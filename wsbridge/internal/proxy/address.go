package proxy

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// ClientAddress returns who made a request. X-Forwarded-For is read from the
// right, and only as far as trusted proxies wrote it: the rest is the client's
// own word.
func ClientAddress(r *http.Request, trusted []netip.Prefix) netip.Addr {
	client := parseAddress(r.RemoteAddr)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		earlier := parseAddress(strings.TrimSpace(hop))
		if !earlier.IsValid() || !slices.ContainsFunc(trusted, func(p netip.Prefix) bool { return p.Contains(client) }) {
			break
		}
		client = earlier
	}
	return client
}

// parseAddress takes an address with or without a port, and returns the zero
// address for anything else.
func parseAddress(text string) netip.Addr {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}
