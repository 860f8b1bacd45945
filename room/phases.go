package room

import (
	"math/rand/v2"
	"time"

	"github.com/hovershell/hovershell/sim"
)

const resultsTime = 10 * time.Second

// newRound sets up the next map, and lets everyone off the bench.
func (r *room) newRound() {
	r.round++
	r.settings = sim.Settings{Mode: r.mode, Seed: rand.Uint64()}
	if len(r.maps) > 0 {
		r.mapIndex = (r.mapIndex + 1) % len(r.maps)
		r.settings.Map = r.maps[r.mapIndex]
	}
	r.tally = tally{}
	for p := range r.everyone {
		p.benched, p.entry = false, nil
		p.inputs.release()
	}
	r.phase, r.ticksLeft = Waiting, 0
	r.evenTeams()
	if r.bots != NoBots {
		r.startCountdown()
	}
}

func (r *room) startCountdown() {
	for p := range r.everyone {
		p.ready = false
	}
	r.phase, r.ticksLeft = Countdown, r.ticks(r.game.Countdown)
}

// advancePhase starts whatever is due, before a tick.
func (r *room) advancePhase() {
	if r.bots == NoBots && r.people() == 0 && r.phase != Waiting {
		if r.phase == Playing {
			r.finishRound(false)
		}
		r.newRound()
	}
	if r.hub.drained != nil {
		return
	}
	if r.phase == Results && (r.ticksLeft == 0 || r.allReady()) {
		r.newRound()
	}
	if r.phase == Waiting && (r.full() || r.allReady()) {
		r.startCountdown()
	}
	r.adjustBots()
	if r.phase == Countdown && r.ticksLeft == 0 {
		r.phase, r.ticksLeft = Playing, r.ticks(r.roundTime)
		r.tally.id, r.tally.started = r.hub.newMatchID(), time.Now()
	}
}

// allReady reports whether there are people present, and all of them are ready.
func (r *room) allReady() bool {
	present := false
	for p := range r.everyone {
		if p.member != nil {
			if !p.ready {
				return false
			}
			present = true
		}
	}
	return present
}

func (r *room) finishRound(finished bool) {
	r.tally.rank(r.mode.Teams, finished)
	if result := r.result(finished); len(result.Standings) > 0 {
		r.hub.config.OnResult(result)
	}
	r.phase, r.ticksLeft = Results, r.ticks(resultsTime)
	r.hub.checkDrained()
}

// newMatchID counts up from the time in microseconds, which keeps IDs apart
// across restarts with no help from a database.
func (h *Hub) newMatchID() int64 {
	h.lastMatch = max(h.lastMatch+1, time.Now().UnixMicro())
	return h.lastMatch
}
