// Package quota divides an amount of memory among addresses. It only counts, and knows
// nothing of what the memory holds.
package quota

import (
	"net/netip"
	"sync"

	"github.com/hovershell/hovershell/internal/text/refusal"
)

// A Pool is memory that addresses hold parts of. A nil one has no limits.
type Pool struct {
	// Total is in bytes. Share, unless it is zero, is the most for one address. That is also
	// never more than is left free, so that a few addresses cannot take it all.
	Total, Share int64
	// What the memory is for goes in refusals.
	What string

	mu        sync.Mutex
	all       tally
	byAddress map[netip.Prefix]*tally
}

// A tally counts each item once, however many hold it.
type tally struct {
	bytes   int64
	holders map[any]int
}

// growth is what holding an item would add.
func (t *tally) growth(item any, size int64) int64 {
	if t.holders[item] > 0 {
		return 0
	}
	return size
}

func (t *tally) add(item any, size int64) {
	if t.holders == nil {
		t.holders = map[any]int{}
	}
	t.bytes += t.growth(item, size)
	t.holders[item]++
}

func (t *tally) remove(item any, size int64) {
	t.holders[item]--
	if t.holders[item] == 0 {
		delete(t.holders, item)
		t.bytes -= size
	}
}

// Hold counts an item until release is called. Equal items are one, and nil equals no other.
// An address may always have one item, if that fits. Hold refuses with the code "server_full"
// or "rate_limited".
func (p *Pool) Hold(address netip.Prefix, item any, size int64) (release func(), err error) {
	if p == nil {
		return func() {}, nil
	}
	if item == nil {
		item = new(byte)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	own := p.byAddress[address]
	if own == nil {
		own = new(tally)
	}
	added := p.all.growth(item, size)
	free := p.Total - p.all.bytes - added
	wanted := own.bytes + own.growth(item, size)
	switch {
	case free < 0:
		return nil, refusal.New("server_full", "The server's %d MB for %s are in use. Try again in a moment.", p.Total>>20, p.What)
	case p.Share > 0 && own.bytes > 0 && wanted > own.bytes && (wanted > p.Share || added > 0 && wanted > free):
		return nil, refusal.New("rate_limited", "Your address is using its share of the memory for %s, which is %d MB now. Try again when one has ended.", p.What, max(1, min(p.Share, free)>>20))
	}
	if p.byAddress == nil {
		p.byAddress = map[netip.Prefix]*tally{}
	}
	p.byAddress[address] = own
	p.all.add(item, size)
	own.add(item, size)
	return sync.OnceFunc(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.all.remove(item, size)
		own.remove(item, size)
		if len(own.holders) == 0 {
			delete(p.byAddress, address)
		}
	}), nil
}

// Used returns how many bytes are held.
func (p *Pool) Used() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.all.bytes
}
