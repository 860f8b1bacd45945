package room

import (
	"runtime/debug"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// A stage is what the room's goroutine alone touches: the match, and the copy
// of the room's state that a tick works from while the hub is unlocked.
type stage struct {
	round    int
	settings sim.Settings
	playing  bool
	cast     sim.BySeat[*player]
	inputs   sim.BySeat[sim.Input]

	match      sim.Match
	matchRound int
	inMatch    sim.BySeat[*player]
	frames     recentFrames
	kills      []sim.Kill
	over       bool
}

func (r *room) run() {
	defer r.containPanic()
	ticker := time.NewTicker(time.Second / time.Duration(r.game.TickRate))
	defer ticker.Stop()
	var s stage
	for {
		select {
		case <-r.stop:
			return
		case due := <-ticker.C:
			began := time.Now()
			if !r.prepare(&s) {
				return
			}
			frame := r.play(&s)
			late, took := began.Sub(due), time.Since(began)
			r.publish(&s, frame, late, took)
			r.hub.config.OnTick(late, took)
		}
	}
}

func (r *room) containPanic() {
	fault := recover()
	if fault == nil {
		return
	}
	r.hub.config.Log.Error("room failed", "room", r.name, "game", r.game.Name, "panic", fault, "stack", string(debug.Stack()))
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	r.close("fault", "The room was closed by a fault in its game. Your kills and deaths are kept.")
}

// prepare gathers who plays and what they want. It reports false if the room has closed.
func (r *room) prepare(s *stage) bool {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	for p := range r.everyone {
		p.checkPresence()
	}
	if r.closed {
		return false
	}
	r.advancePhase()
	s.round, s.settings, s.playing = r.round, r.settings, r.phase == Playing
	s.cast, s.inputs = sim.BySeat[*player]{}, sim.BySeat[sim.Input]{}
	for p := range r.everyone {
		input := p.inputs.next()
		if p.benched {
			continue
		}
		s.cast[p.seat], s.inputs[p.seat] = p, input
		if s.playing {
			r.tally.enter(p)
		}
	}
	return true
}

// play runs the game's own code, with no lock held.
func (r *room) play(s *stage) *Frame {
	if s.matchRound != s.round {
		s.match, s.matchRound, s.inMatch = r.game.New(s.settings), s.round, sim.BySeat[*player]{}
	}
	s.updateLineup()
	s.kills, s.over = nil, false
	if s.playing {
		for seat, p := range s.cast {
			if p != nil && p.builtIn() {
				s.inputs[seat] = s.match.Bot(sim.Seat(seat), r.bots)
			}
		}
		s.kills = s.match.Step(&s.inputs)
		s.over = s.match.Over()
	}
	frame := s.frames.blank()
	s.match.Paint(&frame.Scene)
	return frame
}

func (s *stage) updateLineup() {
	for seat, p := range s.cast {
		if s.inMatch[seat] == p {
			continue
		}
		if s.inMatch[seat] != nil {
			s.match.Leave(sim.Seat(seat))
		}
		if p != nil {
			s.match.Join(sim.Seat(seat))
		}
	}
	s.inMatch = s.cast
}

// publish counts what happened, completes the frame and hands it out.
func (r *room) publish(s *stage, frame *Frame, late, took time.Duration) {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	if r.closed {
		return
	}
	r.tick++
	r.ticksLeft = max(0, r.ticksLeft-1)
	r.tickLate += (late - r.tickLate) / 16
	r.tickTook += (took - r.tickTook) / 16
	if s.playing {
		for _, kill := range s.kills {
			r.countKill(s.cast[kill.Killer], s.cast[kill.Victim])
		}
		r.tally.score(&s.cast, &frame.Scores)
		if s.over || r.ticksLeft == 0 {
			r.finishRound(true)
		} else {
			r.tally.rank(r.mode.Teams, false)
		}
	}
	r.describe(frame, &s.cast)
	for m := range r.audience {
		m.frame, m.frameSeat = frame, sim.Nobody
		if m.player != nil {
			m.frameSeat = m.player.seat
		}
		m.Nudge()
	}
}

func (r *room) describe(frame *Frame, cast *sim.BySeat[*player]) {
	frame.Room, frame.Tick, frame.Round, frame.TicksLeft = r.info(), r.tick, r.round, r.ticksLeft
	frame.TeamPoints = r.tally.teamPoints
	for p := range r.everyone {
		shown := &frame.Players[p.seat]
		*shown = Player{
			Party: p.party(), Ready: p.ready, Away: p.away(), Benched: p.benched,
			Ack: p.inputs.held.Seq, AckTicks: p.inputs.heldTicks,
		}
		if p.member != nil {
			shown.Latency = p.member.latency
		}
		if e := p.entry; e != nil {
			shown.Kills, shown.Deaths, shown.Place, shown.Won = e.Kills, e.Deaths, e.Place, e.Won
		}
		if cast[p.seat] != p {
			frame.Scores[p.seat] = sim.Score{} // it belongs to whoever sat here before
		}
	}
}
