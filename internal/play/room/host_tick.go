package room

import (
	"runtime"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/play/ticks"
	"github.com/hovershell/hovershell/sim"
)

// These are called by a room's goroutine, and do nothing outside a cluster.

// beforeTick reports whether the room may tick.
func (t *tenure) beforeTick(r *room, s *stage) bool {
	if t == nil {
		return true
	}
	now := time.Now()
	if !t.tickedAt.IsZero() && now.Sub(t.tickedAt) > leaseTime {
		t.mu.Lock()
		t.waryUntil = now.Add(takeAfter)
		t.mu.Unlock()
	}
	t.tickedAt = now
	switch {
	case t.frozen.Load():
	case t.host.stopped.Load() && t.freeze():
		last := t.save(r, s)
		last.entry.Standing, last.last = roomlog.Free, true
		t.hand(last)
	case t.host.leaving.Load() && t.leased():
		t.tryMove(r, s)
	}
	return !t.frozen.Load() && t.mayRun()
}

// afterTick saves the rooms of a group in the same tick, which wakes NATS once for all.
func (t *tenure) afterTick(r *room, s *stage, ticker *ticks.Ticker) {
	if t == nil || t.busy.Load() {
		return
	}
	if period := ticker.Period(saveEvery); period != t.period {
		t.period = period
		runtime.Gosched() // the group's frames go first
	} else if !t.urgent.Load() {
		return
	}
	next := t.save(r, s)
	t.hand(next)
	if !t.withheld {
		return
	}
	// A result that is saved within the tick need not wait for the next.
	select {
	case <-next.written:
		r.mu.Lock()
		defer r.mu.Unlock()
		if s.number == r.number && !r.closed {
			t.show(r, s, s.frames[0])
		}
	case <-time.After(time.Second / time.Duration(s.game.TickRate) / 2):
	}
}

// afterClose writes the last reports of a room that has closed.
func (t *tenure) afterClose() {
	if t != nil && !t.frozen.Load() {
		last := t.encode(checkpoint{Closed: true})
		last.entry.Standing, last.last, last.erase = roomlog.Free, true, true
		t.hand(last)
	}
}

func (t *tenure) hand(s *save) {
	t.busy.Store(true)
	select {
	case t.saves <- s:
	case <-t.ended:
	}
}

// wantsFrame reports whether an edge is waiting for a frame.
func (t *tenure) wantsFrame() bool { return t != nil && (t.feed.wantsKey.Load() || t.withheld) }

// show sends a tick's frames to the edges that have members in the room. It needs the room's lock.
func (t *tenure) show(r *room, s *stage, public *Frame) {
	if t == nil {
		return
	}
	if public.Room.Phase != t.shown {
		t.shown = public.Room.Phase
		r.noteChange()
	}
	t.withheld = t.withholds()
	if t.withheld {
		return
	}
	n := t.host.node
	frames := sim.BySeat[*Frame]{sim.Nobody: public}
	here, others := false, make([]string, 0, sim.MaxSeats)
	for m := range r.audience {
		if edge := m.proxy.Edge; edge == n.Self.ID {
			here = true
		} else if !slices.Contains(others, edge) {
			others = append(others, edge)
		}
		if p := m.player; p != nil && s.cast[p.seat] == p {
			frames[p.seat] = s.own[p.seat]
			p.hasSecrets = frames[p.seat] != nil
		}
	}
	t.host.outbox.pack()
	if here {
		if v := n.edge.mirror(t.name); v != nil {
			v.show(n.Self.ID, t.epoch, &frames)
		}
	}
	if len(others) == 0 {
		t.feed.wantsKey.Store(false)
		t.feed.number++ // so that the next is a keyframe
	} else if message, err := t.feed.write(n.Self.ID, t.epoch, &frames); err == nil {
		t.host.outbox.addFrames(others, t.name, message)
	} else if r.tick%uint32(r.ticks(time.Minute)) == 1 {
		n.Log.Error("a room's frames cannot go to other nodes", "room", t.name, "error", err)
	}
}
