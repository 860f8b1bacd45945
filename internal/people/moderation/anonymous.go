package moderation

import (
	"context"
	"maps"
	"net/netip"
	"slices"

	"github.com/hovershell/hovershell/store"
)

// An anonymous connection has an address but no name or seat.
type anonymous struct {
	addr   netip.Addr
	cancel context.CancelFunc
}

// UntilBanned returns a context that ends with parent, or when an address is
// banned. It is for connections that are not members of the hub.
func (m *Moderator) UntilBanned(parent context.Context, addr netip.Addr) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	conn := &anonymous{addr.Unmap(), cancel}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.anonymous[conn] = struct{}{}
	return ctx, func() {
		cancel()
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.anonymous, conn)
	}
}

// reviewAnonymous ends those whose address has been banned.
func (m *Moderator) reviewAnonymous(ctx context.Context) error {
	m.mu.Lock()
	connections := slices.Collect(maps.Keys(m.anonymous))
	m.mu.Unlock()
	for _, conn := range connections {
		sanctions, err := m.config.Store.Sanctions(ctx, 0, conn.addr)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(sanctions, func(c store.Sanction) bool { return !c.Mute }) {
			conn.cancel()
		}
	}
	return nil
}

func (m *Moderator) dismissAnonymous(banned netip.Prefix) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for conn := range m.anonymous {
		if banned.Contains(conn.addr) {
			conn.cancel()
		}
	}
}
