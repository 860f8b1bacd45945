package engine

import (
	"maps"
	"net/netip"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
)

// A ticket says how long someone has been in a room, and in its queue. Lower
// numbers came first, and queued is zero outside the queue.
type ticket struct{ arrived, queued int }

// A visitor is what someone is known by after a reload: an account, or for a
// guest the way that they came.
type visitor struct {
	id      int64
	address netip.Prefix
	via     string
}

func visitorOf(id int64, address netip.Prefix, via string) visitor {
	if id > 0 {
		return visitor{id: id}
	}
	return visitor{address: address, via: via}
}

type heldTicket struct {
	ticket
	until time.Time
}

// holdTicket keeps a place for someone whose connection was lost.
func (r *Room) holdTicket(who visitor, t ticket, kept time.Duration) {
	now := time.Now()
	maps.DeleteFunc(r.tickets, func(_ visitor, held heldTicket) bool { return now.After(held.until) })
	r.tickets[who] = heldTicket{t, now.Add(kept)}
}

// ticketFor returns the place that a member's person has here or lately had, or else the last.
func (r *Room) ticketFor(m *Member, origin spec.Origin) ticket {
	for here := range r.audience {
		if here.who.id == m.who.id {
			return here.ticket
		}
	}
	who := visitorOf(m.who.id, origin.Address, m.who.via)
	if held, found := r.tickets[who]; found && time.Now().Before(held.until) {
		return held.ticket
	}
	return ticket{arrived: r.nextNumber()}
}

func (r *Room) nextNumber() int {
	r.arrivals++
	return r.arrivals
}
