package arcade

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
)

// shedPart is the part of the connections that go at a time.
const shedPart = 20

// Shed closes one connection in twenty, for want of memory, and returns how many. Each is the
// newest of the address that has most. Admins stay.
func (a *Arcade) Shed() int {
	present := slices.DeleteFunc(a.People.Everyone(), func(p *accounts.Presence) bool {
		return p.Closed() || a.Moderator.IsAdmin(p.Arrival().Key)
	})
	slices.SortFunc(present, func(p, q *accounts.Presence) int { return p.Began.Compare(q.Began) })
	counts, rank := map[netip.Prefix]int{}, map[*accounts.Presence]int{}
	for _, p := range present {
		address := limits.Network(p.Arrival().Addr)
		counts[address]++
		rank[p] = counts[address]
	}
	slices.SortStableFunc(present, func(p, q *accounts.Presence) int { return cmp.Compare(rank[p], rank[q]) })
	count := (len(present) + shedPart - 1) / shedPart
	for _, p := range present[len(present)-count:] {
		p.Dismiss("server_full", "The server is out of memory, so it has closed some of its newest connections. Try again in a few minutes.")
	}
	return count
}
