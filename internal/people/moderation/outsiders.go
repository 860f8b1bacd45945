package moderation

import (
	"context"
	"maps"
	"net/netip"
	"slices"

	"github.com/hovershell/hovershell/store"
)

// An outsider is a connection with an address but no name or seat.
type outsider struct {
	addr   netip.Addr
	cancel context.CancelFunc
}

// UntilBanned returns a context that ends with parent, or when an address is
// banned. It is for connections that are not members of the hub.
func (m *Moderator) UntilBanned(parent context.Context, addr netip.Addr) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	o := &outsider{addr.Unmap(), cancel}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.outsiders[o] = struct{}{}
	return ctx, func() {
		cancel()
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.outsiders, o)
	}
}

// reviewOutsiders ends those whose address has been banned.
func (m *Moderator) reviewOutsiders(ctx context.Context) error {
	m.mu.Lock()
	outsiders := slices.Collect(maps.Keys(m.outsiders))
	m.mu.Unlock()
	for _, o := range outsiders {
		sanctions, err := m.config.Store.Sanctions(ctx, 0, o.addr)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(sanctions, func(c store.Sanction) bool { return !c.Mute }) {
			o.cancel()
		}
	}
	return nil
}

func (m *Moderator) dismissOutsiders(banned netip.Prefix) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for o := range m.outsiders {
		if banned.Contains(o.addr) {
			o.cancel()
		}
	}
}
