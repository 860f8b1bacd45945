package room

import (
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// maxWatchers limits the spectators of one room.
const maxWatchers = 500

// audience yields the members who see the room.
func (r *room) audience(yield func(*Member) bool) {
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

// full reports whether every seat is taken, or promised to someone in the queue
// other than the member who asks.
func (r *room) full(asking *Member) bool {
	ahead := slices.Index(r.queue, asking)
	if ahead < 0 {
		ahead = len(r.queue)
	}
	return r.people()+ahead >= r.Seats
}

func (r *room) addWatcher(m *Member, entered Event) {
	r.watchers = append(r.watchers, m)
	m.moveTo(r, nil)
	entered.Kind, entered.Room = Entered, new(r.info())
	m.Send(entered)
}

func (r *room) addToQueue(m *Member, why string) {
	r.queue = append(r.queue, m)
	r.addWatcher(m, Event{Code: "queued", Text: why})
}

// removeWatcher needs the hub's lock. The caller must settle the room.
func (r *room) removeWatcher(m *Member) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.watchers, r.queue = without(r.watchers, m), without(r.queue, m)
	m.moveTo(nil, nil)
}

// nextInQueue returns whoever has waited longest, of those who can sit down now.
func (r *room) nextInQueue() *Member {
	for _, m := range r.queue[:min(len(r.queue), r.Seats-r.people())] {
		if r.seatFor(m.who.id) != sim.Nobody {
			return m
		}
	}
	return nil
}

// seatQueue needs the hub's lock as well as the room's.
func (r *room) seatQueue() {
	for m := r.nextInQueue(); m != nil; m = r.nextInQueue() {
		r.queue = without(r.queue, m)
		// Someone who has since sat down through another connection keeps that seat.
		if m.who.player == nil {
			r.watchers = without(r.watchers, m)
			r.seatMember(m, r.seatFor(m.who.id))
		}
	}
}
