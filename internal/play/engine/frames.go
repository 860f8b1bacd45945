package engine

import (
	"cmp"
	"sync"

	"github.com/hovershell/hovershell/internal/play/gametext"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/sim"
)

// paintViews gives a frame of their own to the people who have secrets or a
// question. Each has its own cache, so no encoding passes from one to another.
func (s *stage) paintViews(public *room.Frame) {
	for seat, occupant := range s.lineup {
		s.own[seat] = nil
		if occupant.ID != 0 && !occupant.Away && s.Private(sim.Seat(seat)) && s.Standing(sim.Seat(seat)).ID == occupant.ID {
			s.own[seat] = s.views[seat].Blank()
			s.PaintFor(sim.Seat(seat), &s.own[seat].Scene, &public.Scene)
		}
	}
}

// handOut completes a tick's frames, and shows each member theirs.
func (r *Room) handOut(s *stage, public *room.Frame) {
	r.complete(public, s, sim.Nobody)
	if s.roundCache == nil {
		s.roundCache = new(sync.Map)
	}
	public.StillSince, public.RoundCache = r.stillSince(s, public), s.roundCache
	s.shown = room.Frames{sim.Nobody: public}
	for p := range r.everyone {
		if p.member == nil {
			continue
		}
		// Someone who sat down during the step must not get the view that was painted for the seat.
		own := s.own[p.seat]
		if own != nil && s.players[p.seat] == p {
			r.complete(own, s, p.seat)
			own.StillSince, s.shown[p.seat] = public.StillSince, own
		}
		if s.players[p.seat] == p {
			p.hasSecrets = own != nil
		}
		p.member.show(cmp.Or(s.shown[p.seat], public), p.seat)
	}
	for _, m := range r.watchers {
		m.show(public, sim.Nobody)
	}
	r.hooks.Show(&s.shown, r.clients)
}

// ShowAgain repeats this tick's [Hooks.Show]. Only the room's goroutine may call it.
func (r *Room) ShowAgain() {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.stage
	if s.number != r.number || r.closed {
		return
	}
	for seat, p := range s.players {
		if seat != int(sim.Nobody) && r.players[seat] != p {
			s.shown[seat] = nil
		}
	}
	r.hooks.Show(&s.shown, r.clients)
}

// An outline is what can change in a frame while its match stands still, apart
// from clocks and latencies.
type outline struct {
	room    room.Info
	players sim.BySeat[room.Player]
	lineup  round.Lineup
	next    room.Next
}

// stillSince works out [room.Frame.StillSince].
func (r *Room) stillSince(s *stage, frame *room.Frame) uint32 {
	if !s.Asks() || frame.Room.Paused || frame.Room.Phase != room.Waiting && (!s.playing || !s.Still()) {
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

// complete adds what the game does not know to a seat's frame, or to everyone's.
func (r *Room) complete(frame *room.Frame, s *stage, viewer sim.Seat) {
	frame.Room, frame.Tick, frame.Round, frame.Panel = r.info(), r.tick, r.number, r.currentPanel()
	_, frame.TicksLeft = r.shownPhase()
	frame.Run = s.run
	frame.TeamPoints, frame.Result, frame.Stakes, frame.Next = s.TeamPoints(), nil, nil, r.next()
	if s.result != nil && !r.saving {
		frame.Result, frame.Stakes = s.result, *s.stakes.Load()
	}
	for p := range r.everyone {
		shown := &frame.Players[p.seat]
		*shown = room.Player{Party: p.party(), Ready: p.ready, Away: p.away(), Benched: p.benched, Ack: p.ack, AckTicks: p.ackTicks}
		if p.member != nil {
			shown.Latency = p.member.client.Latency()
		}
		if s.lineup[p.seat].Player != p.occupant().Player {
			frame.Scores[p.seat] = sim.Score{} // it belongs to whoever sat here before
			continue
		}
		standing := s.Standing(p.seat)
		if frame.Result != nil {
			if i := s.result.Find(p.id, p.seat); i >= 0 {
				standing = s.result.Standings[i]
			} else {
				standing.Place = 0
			}
		}
		shown.Kills, shown.Deaths, shown.Place, shown.Won = standing.Kills, standing.Deaths, standing.Place, standing.Won
	}
	nameOf := func(seat sim.Seat) string { return frame.Players[seat].Name }
	gametext.Labels(&frame.Scene, nameOf)
	frame.Turn = nil
	if viewer != sim.Nobody && s.Asks() {
		frame.Turn = gametext.Turn(r.players[viewer].turn, nameOf)
	} else if s.Asks() {
		frame.Turn = new(round.Turn)
	}
}
