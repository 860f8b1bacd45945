package engine

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// maxWatchers limits the spectators of one room.
const maxWatchers = 500

// audience yields the members who see the room.
func (r *Room) audience(yield func(*Member) bool) {
	for p := range r.everyone {
		if p.member != nil && !yield(p.member) {
			return
		}
	}
	for _, m := range r.watchers {
		if !yield(m) {
			return
		}
	}
}

func (r *Room) clients(yield func(room.Client) bool) {
	for m := range r.audience {
		if !yield(m.client) {
			return
		}
	}
}

// ahead counts those in the queue who come before a ticket.
func (r *Room) ahead(t ticket) int {
	if i := slices.IndexFunc(r.queue, func(m *Member) bool { return m.ticket.queued >= t.queued }); i >= 0 && t.queued != 0 {
		return i
	}
	return len(r.queue)
}

// full reports whether every seat is taken, or promised to someone ahead of a ticket.
func (r *Room) full(t ticket) bool { return r.people()+r.ahead(t) >= r.Seats }

// addWatcher leaves it to the caller to announce them.
func (r *Room) addWatcher(m *Member, queued bool) {
	if !queued {
		m.ticket.queued = 0
	} else {
		if m.ticket.queued == 0 {
			m.ticket.queued = r.nextNumber()
		}
		r.queue = slices.Insert(r.queue, r.ahead(m.ticket), m)
	}
	r.watchers, r.panelStale = append(r.watchers, m), true
	m.moveTo(r, nil)
}

// removeWatcher needs the engine's lock. The caller must settle the room.
func (r *Room) removeWatcher(m *Member) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.watchers, r.queue, r.panelStale = without(r.watchers, m), without(r.queue, m), true
	m.moveTo(nil, nil)
}

// nextInQueue returns whoever has waited longest, of those who can sit down now.
func (r *Room) nextInQueue() *Member {
	for _, m := range r.queue[:min(len(r.queue), r.Seats-r.people())] {
		if r.seatFor(m.who.id, m.side) != sim.Nobody {
			return m
		}
	}
	return nil
}

// seatQueue needs the engine's lock as well as the room's.
func (r *Room) seatQueue() {
	for m := r.nextInQueue(); m != nil; m = r.nextInQueue() {
		r.queue, m.ticket.queued, r.panelStale = without(r.queue, m), 0, true
		// Someone who has since sat down through another connection keeps that seat.
		if m.who.player == nil && !r.engine.config.Peers.IsSeated(m.who.id, r.Name) {
			r.watchers = without(r.watchers, m)
			r.seatMember(m, r.seatFor(m.who.id, m.side))
		}
	}
}
