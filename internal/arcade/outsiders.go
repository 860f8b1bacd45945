package arcade

import (
	"context"
	"net/netip"
)

// An outsider is a client of the chat relay, with an address but no name or seat.
type outsider struct {
	addr   netip.Addr
	cancel context.CancelFunc
}

// AdmitOutsider counts a client of the chat relay until release is called. They
// have as many places as players do, and take none from them. The context ends
// with parent, or when the address is banned.
func (a *Arcade) AdmitOutsider(parent context.Context, addr netip.Addr) (_ context.Context, release func(), err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.MaxPlayers > 0 && len(a.outsiders) >= a.MaxPlayers {
		return nil, nil, refuse("server_full", "The chat relay is full: it takes %d connections.", a.MaxPlayers)
	}
	ctx, cancel := context.WithCancel(parent)
	o := &outsider{addr.Unmap(), cancel}
	a.outsiders[o] = struct{}{}
	return ctx, func() {
		cancel()
		a.mu.Lock()
		defer a.mu.Unlock()
		delete(a.outsiders, o)
	}, nil
}

func (a *Arcade) dismissOutsiders(banned netip.Prefix) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for o := range a.outsiders {
		if banned.Contains(o.addr) {
			o.cancel()
		}
	}
}
