package limits

import (
	"maps"
	"net/netip"
	"sync"
	"time"
)

const (
	// remembered is how long an address is kept after it was last asked for, so
	// that a payer that has just been handed out still counts.
	remembered = time.Minute
	// classSize is the number of connections that the table is meant for.
	classSize = 64
)

// Addresses counts what each address has used, and has open.
type Addresses struct {
	// Max is the most connections from one address. Zero turns off every limit
	// of an address, or of its guests.
	Max int
	// Total, unless it is zero, is the most places of each kind for all addresses together.
	Total int
	// Full, if set, can refuse any place but those from which a visitor is told so, or an admin gets in.
	Full func() error

	mu    sync.Mutex
	known map[netip.Prefix]*address
	held  map[*Place]int
}

type address struct {
	guests, everyone Usage
	held             map[*Place]int
	askedAt          time.Time
}

// Network returns what counts as one address. An IPv6 customer has a whole /64.
func Network(addr netip.Addr) netip.Prefix {
	addr = addr.Unmap()
	prefix, _ := addr.Prefix(min(addr.BitLen(), 64)) // the length is always in range
	return prefix
}

// Account returns the payer for an account at an address.
func (b *Addresses) Account(addr netip.Addr, own *Usage) Payer {
	payer := b.Guest(addr, own)
	payer.usages[allGuests] = nil
	return payer
}

// Guest returns the payer for a guest at an address. own is nil for someone who
// makes a single request.
func (b *Addresses) Guest(addr netip.Addr, own *Usage) Payer {
	if b.Max == 0 {
		return Alone(own)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	a := b.find(addr)
	return Payer{[scopes]*Usage{own, &a.guests, &a.everyone}}
}

// Scale multiplies an address's figures for a host who allows it more connections than a class needs.
func Scale(connections int) int { return (connections + classSize - 1) / classSize }

func (b *Addresses) scale() int { return Scale(b.Max) }

func (b *Addresses) find(addr netip.Addr) *address {
	key := Network(addr)
	if b.known[key] == nil {
		if len(b.known) == 0 {
			b.known = map[netip.Prefix]*address{}
			time.AfterFunc(remembered, b.sweep)
		}
		b.known[key] = &address{guests: Usage{scale: b.scale()}, everyone: Usage{scale: b.scale()}, held: map[*Place]int{}}
	}
	b.known[key].askedAt = time.Now()
	return b.known[key]
}

// sweep forgets idle addresses, and runs again while any are left.
func (b *Addresses) sweep() {
	b.mu.Lock()
	defer b.mu.Unlock()
	maps.DeleteFunc(b.known, func(_ netip.Prefix, a *address) bool {
		return len(a.held) == 0 && time.Since(a.askedAt) > remembered && a.guests.Refilled() && a.everyone.Refilled()
	})
	if len(b.known) > 0 {
		time.AfterFunc(remembered, b.sweep)
	}
}
