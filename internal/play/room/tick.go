package room

import (
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
)

// How many rooms tick together. A group takes a few milliseconds either way: where
// rooms are not drawn too, each is done in a quarter of the time.
const drawnGroup, undrawnGroup = 8, 32

// A stage is what the room's goroutine alone touches: the round, and the copy of
// the room's state that a tick works from while the room is unlocked.
type stage struct {
	*round.Round
	game     *sim.Game
	number   int
	started  time.Time
	kills    int
	recorder *recording.Recorder
	// unreported kills wait until the round has a person in it.
	unreported []Kill
	result     *round.Result
	stakes     *atomic.Pointer[[]rating.Stake]

	playing bool
	lineup  round.Lineup
	cast    sim.BySeat[*player]
	inputs  sim.BySeat[sim.Input]
	frames  recentFrames
	lasting *sync.Map
	// own has this tick's frames for single seats, from views.
	own   sim.BySeat[*Frame]
	views sim.BySeat[recentFrames]

	// waited says that this tick had no step, and wanted that it needs a frame all the same.
	waited, wanted bool
	stillSince     uint32
	outline        outline
}

func (r *room) run() { r.runFrom(stage{}) }

// runFrom takes the stage that another node left, if any.
func (r *room) runFrom(s stage) {
	defer r.tenure.afterClose()
	defer r.windUp(&s)
	r.mu.Lock()
	rate := r.game.TickRate
	r.mu.Unlock()
	r.rebuild(&s)
	ticker := r.hub.clock.NewTicker(time.Second / time.Duration(rate))
	defer ticker.Stop()
	for {
		select {
		case <-r.stop:
			return
		case <-ticker.C:
			due := ticker.Next()
			if !r.tenure.beforeTick(r, &s) {
				continue
			}
			r.gather()
			began := time.Now()
			r.tend(&s)
			if !r.prepare(&s) {
				return
			}
			if s.game.TickRate != rate {
				rate = s.game.TickRate
				ticker.Reset(time.Second / time.Duration(rate))
			}
			frame, kills := s.play()
			late, took := began.Sub(due), time.Since(began)
			r.publish(&s, frame, kills, late, took)
			if s.playing && s.Over() && r.hub.draining.Load() {
				r.hub.mu.Lock()
				r.hub.checkDrained()
				r.hub.mu.Unlock()
			}
			r.tenure.afterTick(r, &s, ticker)
			r.hub.config.OnTick(late, took)
		}
	}
}

// windUp saves a round in play, or reports it as cut short. After a panic it closes the room first.
func (r *room) windUp(s *stage) {
	if fault := recover(); fault != nil {
		r.hub.mu.Lock()
		r.hub.config.Log.Error("room failed", "room", r.Name, "game", r.Game, "panic", fault, "stack", string(debug.Stack()))
		r.close("fault", "The room was closed by a fault in its game. Your kills and deaths are kept.")
		r.hub.checkDrained()
		r.hub.mu.Unlock()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.tenure != nil && r.tenure.frozen.Load(): // the round is in its log
	case r.saving != nil && r.unreported(s):
		r.reassign(s)
		r.saveRound(s)
	case r.pause != nil:
		r.reportPause()
	case r.unreported(s):
		r.reassign(s)
		s.CutShort(r.lastLineup)
		r.reportResult(s)
	}
}

// unreported reports whether the room's round has begun, and has no result yet.
func (r *room) unreported(s *stage) bool {
	return s.Round != nil && s.number == r.number && s.Started() && s.result == nil
}

// prepare gathers who plays and what they want. It reports false if the room has closed.
func (r *room) prepare(s *stage) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return false
	}
	r.advancePhase()
	if s.number != r.number {
		setup := round.Setup{ID: r.hub.reporter.newID(), Room: r.Room, Map: r.arena, Seed: rand.Uint64()}.OnDay(r.day, r.game)
		if s.game != r.game {
			s.frames = recentFrames{}
		}
		*s = stage{Round: round.New(r.game, setup), game: r.game, number: r.number, recorder: r.hub.newRecorder(r.game), frames: s.frames}
	}
	r.roundID = s.Setup().ID
	r.reassign(s)
	s.playing, s.lineup, s.cast, s.inputs = r.inPlay(), r.lineup(), r.players, sim.BySeat[sim.Input]{}
	for p := range r.everyone {
		if p.member != nil {
			s.inputs[p.seat], p.ack, p.ackTicks = p.member.nextInput()
		}
		p.passAnswer(s)
		if s.playing && !p.benched && !p.builtIn() && s.Standing(p.seat).ID != p.id {
			r.entrants[p.id] = entrant{p.persona, p.seat}
		}
	}
	if s.playing && !s.Started() {
		s.started = time.Now()
	}
	s.wanted = s.stillSince == 0 || r.panelStale || r.tenure.wantsFrame() || r.tick%uint32(r.game.TickRate) == 0
	return true
}

// play runs the game's own code, with no lock held. A match that stands still may
// need no frame.
func (s *stage) play() (frame *Frame, kills []sim.Kill) {
	s.waited = s.playing && s.Wait(s.lineup)
	if s.waited {
		s.recorder.Tick(s.Round, nil, nil)
	}
	if s.waited && !s.wanted {
		return nil, nil
	}
	frame = s.frames.blank()
	if s.playing && !s.waited {
		kills = s.Step(s.lineup, &s.inputs, &frame.Scene)
		s.recorder.Tick(s.Round, &frame.Scene, kills)
	} else {
		s.Paint(s.lineup, &frame.Scene)
	}
	s.paintViews(frame)
	return frame, kills
}

// publish reports what happened, completes the frame and hands it out.
func (r *room) publish(s *stage, frame *Frame, kills []sim.Kill, late, took time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.number != r.number {
		return // the room's first player has just given it other options
	}
	r.tick++
	if r.pause == nil {
		r.ticksLeft = max(0, r.ticksLeft-1)
	}
	r.tickLate += (late - r.tickLate) / 16
	r.tickTook += (took - r.tickTook) / 16
	r.reportKills(s, kills)
	r.tellForfeited(s)
	if s.playing && s.Over() {
		r.phase, r.ticksLeft = Results, r.ticks(resultsTime)
		r.reportResult(s)
		if !s.result.Finished {
			r.ticksLeft = 0 // nobody who played is there to read it
		}
	}
	if s.Asks() {
		r.noteTurns(s)
	}
	if frame != nil {
		r.handOut(s, frame)
	}
}
