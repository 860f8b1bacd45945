package arcade

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// An allowance is something that one address may do only so often.
type allowance int

const (
	newConnection allowance = iota
	newAccount
	wrongCode
	readRequest
	allowanceCount
)

// The bursts leave room for a class of 60 behind one address.
var allowances = [allowanceCount]struct {
	every   time.Duration
	burst   int
	refusal string
}{
	newConnection: {time.Second / 5, 300, "Too many connections from your address: the limit is 300, then 5 a second."},
	newAccount:    {time.Minute, 120, "Too many new accounts from your address: the limit is 120, then 1 a minute."},
	wrongCode:     {6 * time.Second, 20, "Too many wrong codes from your address: the limit is 20, then 10 a minute."},
	readRequest:   {time.Second / 20, 200, "Too many requests from your address: the limit is 200, then 20 a second."},
}

type addressUse struct {
	connections int
	limiters    [allowanceCount]*rate.Limiter
}

// spent reports whether the address has anything that is worth remembering.
func (u *addressUse) spent() bool {
	for _, limiter := range u.limiters {
		if limiter.Tokens() < float64(limiter.Burst()) {
			return true
		}
	}
	return u.connections > 0
}

// addressBook applies the per-address limits, unless maxConnections is zero.
type addressBook struct {
	maxConnections int

	mu      sync.Mutex
	uses    map[netip.Prefix]*addressUse
	sweepAt int
}

// network returns what counts as one address. An IPv6 customer has a whole /64.
func network(addr netip.Addr) netip.Prefix {
	addr = addr.Unmap()
	prefix, _ := addr.Prefix(min(addr.BitLen(), 64)) // the length is always in range
	return prefix
}

func (b *addressBook) use(addr netip.Addr) *addressUse {
	key := network(addr)
	if use := b.uses[key]; use != nil {
		return use
	}
	if b.uses == nil {
		b.uses = map[netip.Prefix]*addressUse{}
	}
	// Sweeping each time the book doubles needs no timer.
	if len(b.uses) >= b.sweepAt {
		maps.DeleteFunc(b.uses, func(_ netip.Prefix, use *addressUse) bool { return !use.spent() })
		b.sweepAt = 2*len(b.uses) + 64
	}
	use := new(addressUse)
	for i, a := range allowances {
		use.limiters[i] = rate.NewLimiter(rate.Every(a.every), a.burst)
	}
	b.uses[key] = use
	return use
}

// take spends count of an allowance, provided that at least one is left. A
// count of zero only checks.
func (b *addressBook) take(addr netip.Addr, what allowance, count int) error {
	if b.maxConnections == 0 {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	limiter := b.use(addr).limiters[what]
	if limiter.Tokens() < 1 || !limiter.AllowN(time.Now(), count) {
		return refuse("rate_limited", "%s", allowances[what].refusal)
	}
	return nil
}

// Connect counts a new connection against its address's limits. Call release
// when it ends.
func (a *Arcade) Connect(addr netip.Addr) (release func(), err error) {
	b := &a.addresses
	if b.maxConnections == 0 {
		return func() {}, nil
	}
	if err := b.take(addr, newConnection, 1); err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	use := b.use(addr)
	if use.connections >= b.maxConnections {
		return nil, refuse("too_many_connections", "Too many connections from your address: the limit is %d at once.", b.maxConnections)
	}
	use.connections++
	return sync.OnceFunc(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		use.connections--
	}), nil
}

// AllowRequest counts a request for a report against its address's limit.
func (a *Arcade) AllowRequest(addr netip.Addr) error {
	return a.addresses.take(addr, readRequest, 1)
}
