package engine

import (
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/rules"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
)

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
	unreported []room.Kill
	result     *round.Result
	stakes     *atomic.Pointer[[]rating.Stake]

	playing    bool
	lineup     round.Lineup
	players    sim.BySeat[*player]
	inputs     sim.BySeat[sim.Input]
	run        round.Run
	frames     room.FramePool
	roundCache *sync.Map
	// own has this tick's frames for single seats, from views.
	own   room.Frames
	views sim.BySeat[room.FramePool]
	// shown are those of both that members were given.
	shown room.Frames

	// waited says that this tick had no step, and wanted that it needs a frame all the same.
	waited, wanted bool
	stillSince     uint32
	outline        outline
}

func (r *Room) run() {
	s := &r.stage
	defer r.finish(s)
	r.mu.Lock()
	rate := r.game.TickRate
	r.mu.Unlock()
	ticker := r.engine.clock.NewTicker(time.Second / time.Duration(rate))
	defer ticker.Stop()
	for {
		select {
		case <-r.stopped:
			return
		case <-ticker.C:
			due := ticker.Next()
			if !r.hooks.BeforeTick() {
				continue
			}
			r.readInputs()
			began := time.Now()
			r.maintain(s)
			if !r.prepare(s) {
				return
			}
			if s.game.TickRate != rate {
				rate = s.game.TickRate
				ticker.Reset(time.Second / time.Duration(rate))
			}
			frame, kills := s.play()
			late, took := began.Sub(due), time.Since(began)
			r.publish(s, frame, kills, late, took)
			if s.Over() && r.engine.draining.Load() {
				r.engine.mu.Lock()
				r.engine.checkDrained()
				r.engine.mu.Unlock()
			}
			r.hooks.AfterTick(ticker)
			r.engine.config.OnTick(late, took)
		}
	}
}

// finish closes the room, and reports a round in play as cut short unless it stays in the room's log.
func (r *Room) finish(s *stage) {
	e, fault := r.engine, recover()
	e.mu.Lock()
	if fault != nil {
		e.config.Log.Error("room failed", "room", r.Name, "game", r.Game, "panic", fault, "stack", string(debug.Stack()))
		r.close("fault", "The room was closed by a fault in its game. Your kills and deaths are kept.")
	}
	stillOpen := e.rooms[r.Name] == r
	e.mu.Unlock()

	kept := r.hooks.KeepsRound(stillOpen)
	e.mu.Lock()
	r.close("", "")
	e.checkDrained()
	e.mu.Unlock()
	if !kept {
		r.cutShort(s)
		r.hooks.Closed()
	}
}

func (r *Room) cutShort(s *stage) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.pause != nil:
		r.reportPause()
	case r.unreported(s):
		r.reassign(s)
		s.CutShort(r.lastLineup)
		r.reportResult(s)
	}
}

// unreported reports whether the room's round has begun, and has no result yet.
func (r *Room) unreported(s *stage) bool {
	return s.Round != nil && s.number == r.number && s.Started() && s.result == nil
}

// prepare gathers who plays and what they want. It reports false if the room has closed.
func (r *Room) prepare(s *stage) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return false
	}
	r.followResults(s)
	r.advancePhase()
	if s.number != r.number {
		setup := round.Setup{ID: r.engine.ids.next(), Room: r.Room, Map: r.arena, Seed: rand.Uint64()}.OnDay(r.day, r.game)
		if s.game != r.game {
			s.frames = room.FramePool{}
		}
		*s = stage{Round: round.New(r.game, setup), game: r.game, number: r.number, recorder: r.engine.newRecorder(r.game, r.mode), frames: s.frames}
	}
	r.roundID = s.Setup().ID
	r.reassign(s)
	r.advanceSoloPause(s)
	s.playing, s.lineup, s.players, s.inputs = r.inPlay(), r.lineup(), r.players, sim.BySeat[sim.Input]{}
	for p := range r.everyone {
		if p.member != nil {
			s.inputs[p.seat], p.ack, p.ackTicks = p.member.nextInput()
		}
		p.passAnswer(s)
		s.recorder.CountAgainst(p.address)
		if s.playing && !p.benched && !p.builtIn() && s.Standing(p.seat).ID != p.id {
			r.entrants[p.id] = entrant{p.persona, p.seat}
		}
	}
	if s.playing && !s.Started() {
		s.started = time.Now()
	}
	s.wanted = s.stillSince == 0 || r.panelStale || r.hooks.WantsFrame() || r.tick%uint32(r.game.TickRate) == 0
	return true
}

// play runs the game's own code, with no lock held. A match that stands still may
// need no frame.
func (s *stage) play() (frame *room.Frame, kills []sim.Kill) {
	s.waited = s.playing && s.Wait(s.lineup)
	if s.waited {
		s.recorder.Tick(s.Round, nil, nil)
	}
	if s.waited && !s.wanted {
		return nil, nil
	}
	frame = s.frames.Blank()
	if s.playing && !s.waited {
		kills = s.Step(s.lineup, &s.inputs, &frame.Scene)
		s.recorder.Tick(s.Round, &frame.Scene, kills)
	} else {
		s.Paint(s.lineup, &frame.Scene)
	}
	s.paintViews(frame)
	s.run = s.Run(rules.Of)
	return frame, kills
}

// publish reports what happened, completes the frame and hands it out.
func (r *Room) publish(s *stage, frame *room.Frame, kills []sim.Kill, late, took time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.number != r.number {
		return // the room's first player has just given it other options
	}
	r.tick++
	if !r.paused() && !r.saving {
		r.ticksLeft = max(0, r.ticksLeft-1)
	}
	r.tickLate += (late - r.tickLate) / 16
	r.tickTook += (took - r.tickTook) / 16
	r.reportKills(s, kills)
	r.tellForfeited(s)
	if s.playing && s.Over() {
		r.phase, r.ticksLeft = room.Results, r.ticks(resultsTime)
		r.reportResult(s)
		if !s.result.Finished {
			r.ticksLeft = 0 // nobody who played is there to read it
		}
	}
	r.saving = r.phase == room.Results && r.hooks.Saving()
	if s.Asks() {
		r.noteTurns(s)
	}
	if frame != nil {
		r.handOut(s, frame)
	}
}
