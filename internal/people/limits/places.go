package limits

import (
	"cmp"
	"net/netip"
	"sync"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

// A Place is something of which an address may have only so many at once.
type Place struct {
	most       int
	unit, what string
}

// places lists the places, in the order of their declarations.
var places []*Place

func place(most int, unit, what string) *Place {
	p := &Place{most, unit, what}
	places = append(places, p)
	return p
}

// Hold takes a place of an address until release is called. It refuses with the
// code "too_many_connections" or "server_full".
func (b *Addresses) Hold(addr netip.Addr, p *Place) (release func(), err error) {
	if b.Full != nil && p != Undecided && p != AdminSpare {
		if err := b.Full(); err != nil {
			return nil, err
		}
	}
	if b.Max == 0 && b.Total == 0 {
		return func() {}, nil
	}
	most := cmp.Or(p.most*b.scale(), b.Max)
	b.mu.Lock()
	defer b.mu.Unlock()
	a := b.find(addr)
	switch {
	case most > 0 && a.held[p] >= most:
		return nil, refusal.New("too_many_connections", "Too many %s from your address: the limit is %d at once.", p.unit, most)
	case b.Total > 0 && b.held[p] >= b.Total:
		return nil, refusal.New("server_full", "The server is full: it takes %d %s. Try again in a few minutes.", b.Total, p.unit)
	case b.held == nil:
		b.held = map[*Place]int{}
	}
	a.held[p]++
	b.held[p]++
	return sync.OnceFunc(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		a.held[p]--
		b.held[p]--
		if a.held[p] == 0 {
			delete(a.held, p)
		}
	}), nil
}

// Connect pays for a new connection and holds its place. Call release when it ends.
func (b *Addresses) Connect(addr netip.Addr) (release func(), err error) {
	if err := b.Guest(addr, nil).Spend(Connect); err != nil {
		return nil, err
	}
	return b.Hold(addr, Connection)
}
