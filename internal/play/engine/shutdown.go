package engine

import (
	"context"
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
)

// Drain is [room.Directory.Drain]. It also stops new rounds.
func (e *Engine) Drain(ctx context.Context) {
	e.mu.Lock()
	e.draining.Store(true)
	e.checkDrained()
	e.mu.Unlock()
	select {
	case <-e.drained:
	case <-ctx.Done():
	}
}

func (e *Engine) checkDrained() {
	if !e.draining.Load() {
		return
	}
	for _, r := range e.rooms {
		if info := r.describe(); info.Phase == room.Playing && info.Players > 0 {
			return
		}
	}
	select {
	case <-e.drained:
	default:
		close(e.drained)
	}
}

// Close is [room.Directory.Close].
func (e *Engine) Close(farewell string) {
	e.mu.Lock()
	e.farewell = farewell
	e.eachRoom(func(r *Room) {
		for m := range r.audience {
			m.end(r.farewellTo(m, farewell))
		}
		r.stop()
	})
	for _, who := range e.people {
		for _, m := range who.members {
			m.end(room.Event{Code: "shutdown", Text: farewell})
		}
	}
	e.mu.Unlock()
	e.running.Wait()
}

func (r *Room) farewellTo(m *Member, farewell string) room.Event {
	event := room.Event{Code: "shutdown", Text: farewell, Room: new(r.info())}
	if p := m.player; p != nil {
		event.Seat = p.seat
		if r.phase == room.Playing && !p.benched {
			event.Text += " The round is paused, and your seat is kept for two minutes after the server starts again."
		}
	}
	return event
}

// Abandon closes a room that goes on at a peer, as if it had never been here. Its clients
// are sent only the notice, if there is one, and are left to find the room again.
func (r *Room) Abandon(notice string) {
	r.engine.mu.Lock()
	defer r.engine.mu.Unlock()
	r.mu.Lock()
	if notice != "" {
		r.broadcast(room.Event{Kind: room.Notice, Code: "unavailable", Text: notice})
	}
	members := slices.Collect(r.audience)
	r.stored = false // it is for the peer to write
	r.mu.Unlock()
	for _, m := range members {
		m.detachClient()
	}
	r.close("", "")
	for _, m := range members {
		m.dismiss("", "")
	}
}
