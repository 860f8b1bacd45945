package room

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/saved"
	"github.com/hovershell/hovershell/internal/replay/recording"
)

const (
	// returnWithin is how long seats are kept after a restart.
	returnWithin    = 2 * time.Minute
	resumeCountdown = 3 * time.Second
)

// A pause holds a round that a restart interrupted. The room's phase stays
// Playing, and players are shown a wait and then a countdown.
type pause struct {
	*saved.Round
	phase     Phase
	ticksLeft int
	// recorded is the round so far, in case it never goes on.
	recorded *recording.Recording
}

// rebuild plays the paused round's journal again, before the room's first tick.
func (r *room) rebuild(s *stage) {
	r.mu.Lock()
	paused, game := r.pause, r.game
	r.mu.Unlock()
	if paused == nil || s.Round != nil {
		return
	}
	recorder := r.hub.newRecorder(game)
	rebuilt, err := round.Rebuild(game, paused.Journal, recorder.Tick)
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil || rebuilt.Over() {
		r.hub.config.Log.Warn("a paused round cannot go on, and is stored as cut short", "room", r.Name, "error", err)
		paused.CutShort.Room.Rated = false
		r.giveUpPause()
		r.news = "The paused round could not go on, because the game has changed. It counts for nobody."
		r.broadcast(Event{Kind: Notice, Text: r.news})
		return
	}
	paused.recorded = r.finishRecording(recorder, paused.CutShort)
	*s = stage{Round: rebuilt, recorder: recorder, game: game, number: r.number, started: paused.Started, kills: paused.Kills}
}

func (r *room) reportPause() { r.passOn(r.pause.CutShort, r.pause.recorded, nil) }

// giveUpPause stores the round as it stood at the restart, and moves on.
func (r *room) giveUpPause() {
	r.reportPause()
	r.pause = nil
	r.newRound()
}

func (r *room) advancePause() {
	p := r.pause
	if p.ticksLeft > 0 {
		p.ticksLeft--
	}
	switch {
	case p.phase == Countdown && p.ticksLeft == 0:
		r.pause = nil
	case p.phase == Countdown:
	case r.present() == 0 && p.ticksLeft == 0:
		r.giveUpPause()
	case r.present() > 0 && (p.ticksLeft == 0 || r.mayResume()):
		p.phase, p.ticksLeft = Countdown, r.ticks(resumeCountdown)
		r.clearReady()
	}
}

// mayResume lets nobody start without a rival where a rating or a title is at stake.
func (r *room) mayResume() bool {
	missing := total(r.count(func(p *player) bool { return p.away() && !p.benched }))
	return missing == 0 || r.starting || !r.Rated && r.Tournament == "" && r.allReady()
}

// shownPhase is the phase as players see it, with the ticks on its clock. While
// a paused round waits, that is the round's own.
func (r *room) shownPhase() (Phase, int) {
	switch {
	case r.pause == nil:
		return r.phase, r.ticksLeft
	case r.pause.phase == Waiting:
		return Waiting, r.ticksLeft
	}
	return Countdown, r.pause.ticksLeft
}
