package edge

import (
	"context"

	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// Drain waits for the rounds that this edge's players are in. Their rooms go on to
// others, so whoever has seen their results is asked to connect again.
func (e *Edge) Drain(ctx context.Context) {
	e.draining.Store(true)
	playing := map[*link]int{} // with the number of their round
	for first := true; ; first = false {
		waiting := false
		for _, each := range e.links.Range {
			l := each.(*link)
			phase, number := l.playing()
			if first && phase == room.Playing {
				playing[l] = number
			}
			switch began, played := playing[l]; {
			case phase == "" || phase == room.Results:
			case played && began == number:
				waiting = true
			default:
				e.mu.Lock()
				l.sendOff("This part of the server is stopping. Connect again to play on.")
				e.mu.Unlock()
			}
		}
		if !waiting || !retry.Sleep(ctx, retry.Pause) {
			return
		}
	}
}

// playing returns no phase for a link that has no seat.
func (l *link) playing() (phase room.Phase, round int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.frameSeat != sim.Nobody {
		phase = l.frame.Room.Phase
	}
	return phase, l.round
}

// sendOff closes a connection, under the edge's lock. Its seat is kept for one at another edge.
func (l *link) sendOff(farewell string) {
	last := room.Event{Kind: room.Closed, Code: "shutdown", Text: farewell}
	if info, inRoom := l.Room(); inRoom {
		last.Room, last.Seat = &info, l.seat
		how := &wire.Departure{Dropped: true, EdgeStops: true}
		if e := l.edge; l.mirror.hostID() == e.node.Self.ID && e.config.Host.Stopped() {
			how = nil // the room's log has them as this node's
		}
		l.exit(how)
	}
	l.end(last)
}

// Disconnect closes every connection with a farewell, and waits until their rooms know, or ctx ends.
func (e *Edge) Disconnect(ctx context.Context, farewell string) {
	e.mu.Lock()
	e.farewell = farewell
	for _, l := range e.links.Range {
		l.(*link).sendOff(farewell)
	}
	e.mu.Unlock()
	retry.Until(ctx, func() bool { return e.departing.Load() == 0 })
}
