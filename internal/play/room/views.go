package room

import (
	"sync"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/sim"
)

// paintViews gives a frame of their own to the people who have secrets or a
// question. Each has its own cache, so no encoding passes from one to another.
func (s *stage) paintViews(public *Frame) {
	for seat, occupant := range s.lineup {
		s.own[seat] = nil
		if occupant.ID != 0 && !occupant.Away && s.Private(sim.Seat(seat)) && s.Standing(sim.Seat(seat)).ID == occupant.ID {
			s.own[seat] = s.views[seat].blank()
			s.PaintFor(sim.Seat(seat), &s.own[seat].Scene, &public.Scene)
		}
	}
}

// handOut completes a tick's frames, and shows each member theirs.
func (r *room) handOut(s *stage, public *Frame) {
	r.complete(public, s, sim.Nobody)
	if s.lasting == nil {
		s.lasting = new(sync.Map)
	}
	public.StillSince, public.lasting = r.stillSince(s, public), s.lasting
	for p := range r.everyone {
		// Someone who sat down during the step must not get the view that was painted for the seat.
		if frame := s.own[p.seat]; p.member != nil && frame != nil && s.cast[p.seat] == p {
			r.complete(frame, s, p.seat)
			frame.StillSince = public.StillSince
			p.member.show(frame)
		} else if p.member != nil {
			p.member.show(public)
		}
	}
	for _, m := range r.watchers {
		m.show(public)
	}
	r.tenure.show(r, s, public)
}

// An outline is what can change in a frame while its match stands still, apart
// from clocks and latencies.
type outline struct {
	room    Info
	players sim.BySeat[Player]
	lineup  round.Lineup
	next    Sequel
}

// stillSince works out [Frame.StillSince].
func (r *room) stillSince(s *stage, frame *Frame) uint32 {
	if !s.Asks() || frame.Room.Paused || frame.Room.Phase != Waiting && (!s.playing || !s.Still()) {
		s.stillSince = 0
		return 0
	}
	now := outline{frame.Room, frame.Players, s.lineup, frame.Next}
	now.room.TimeLeft, now.room.TickTook, now.room.TickLate = 0, 0, 0
	for seat := range now.players {
		p := &now.players[seat]
		p.Ack, p.AckTicks, p.Latency = 0, 0, 0
	}
	if s.stillSince == 0 || s.playing && !s.waited || now != s.outline {
		s.stillSince, s.outline = r.tick, now
	}
	return s.stillSince
}
