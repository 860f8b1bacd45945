package room

import (
	"context"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// stopTime is how long a stopping node waits for NATS to take what it has left.
const stopTime = 3 * time.Second

// drain waits for the rounds that this edge's players are in. Their rooms go on to
// others, so whoever has seen their results is asked to connect again.
func (e *edge) drain(ctx context.Context) {
	e.hub.draining.Store(true)
	playing := map[*Member]int{} // with the number of their round
	for first := true; ; first = false {
		waiting := false
		for _, each := range e.members.Range {
			m := each.(*Member)
			m.mu.Lock()
			var phase Phase
			if m.frame != nil && m.frameSeat != sim.Nobody {
				phase = m.frame.Room.Phase
			}
			number := m.remote.round
			m.mu.Unlock()
			if first && phase == Playing {
				playing[m] = number
			}
			switch began, played := playing[m]; {
			case phase == "" || phase == Results:
			case played && began == number:
				waiting = true
			default:
				e.hub.mu.Lock()
				e.sendOff(m, "This part of the server is stopping. Connect again to play on.")
				e.hub.mu.Unlock()
			}
		}
		if !waiting || !pass(ctx, retryTime) {
			return
		}
	}
}

// sendOff closes a connection, under the hub's lock. Its seat is kept for one at another edge.
func (e *edge) sendOff(m *Member, farewell string) {
	last := Event{Code: "shutdown", Text: farewell}
	if info, inRoom := m.mirroredRoom(); inRoom {
		last.Room, last.Seat = &info, m.remote.seat
		how := &departure{Dropped: true, EdgeStops: true}
		if n := e.node; m.remote.mirror.hostID() == n.Self.ID && n.host.stopped.Load() {
			how = nil // the room's log has them as this node's
		}
		e.leave(m, how)
	}
	m.end(last)
}

// close is [Hub.Close] and [Hub.Suspend]. Rooms that no other node has taken are
// left in their logs, for the next one that starts.
func (e *edge) close(farewell string) {
	n := e.node
	ctx, cancel := context.WithTimeout(n.life, stopTime)
	defer cancel()
	if n.host != nil {
		n.host.stop(ctx)
	}
	e.hub.mu.Lock()
	e.hub.farewell = farewell
	for _, m := range e.members.Range {
		e.sendOff(m.(*Member), farewell)
	}
	e.hub.mu.Unlock()
	await(ctx, func() bool { return e.departing.Load() == 0 })
	if n.kept != nil {
		_ = n.kept.Flush(ctx) // there is no later chance
	}
	if n.Self.Home && n.results != nil {
		n.results.AwaitStored(ctx) // or the database would lack them until the next start
	}
	n.stop()
}
