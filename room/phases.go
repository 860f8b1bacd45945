package room

import (
	"time"

	"github.com/hovershell/hovershell/internal/round"
)

// A Phase is a stage in the life of a round.
type Phase string

// The phases, in order. Only a room without bots waits.
const (
	Waiting   Phase = "waiting"
	Countdown Phase = "countdown"
	Playing   Phase = "playing"
	Results   Phase = "results"
)

// A Sequel is what follows the results or the waiting.
type Sequel string

const (
	// AnotherRound starts when the results have been shown.
	AnotherRound Sequel = "round"
	// MoreWaiting lasts until the room is full, or all in it are ready.
	MoreWaiting Sequel = "waiting"
	// Shutdown means that the server starts no more rounds.
	Shutdown Sequel = "shutdown"
)

const resultsTime = 10 * time.Second

// newRound moves on to the next map, and lets everyone off the bench.
func (r *room) newRound() {
	r.number++
	r.nextMap()
	r.entrants = map[int64]entrant{}
	for p := range r.everyone {
		if p.benched, p.forfeited = false, false; p.member != nil {
			p.member.releaseKeys()
		}
	}
	r.phase, r.ticksLeft = Waiting, 0
	r.evenTeams()
	if r.Bots != NoBots {
		r.startCountdown()
	}
}

func (r *room) nextMap() {
	if r.day = round.DayOf(time.Now()); r.mode.Daily && r.Map == "" {
		r.arena = r.day.Map(r.game)
		return
	}
	for range r.game.Maps {
		r.mapIndex = (r.mapIndex + 1) % len(r.game.Maps)
		if r.arena = r.game.Maps[r.mapIndex]; r.Map == "" || r.Map == r.arena.Name {
			return
		}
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
	if r.hub.draining.Load() {
		if r.phase == Countdown {
			r.phase, r.ticksLeft = Waiting, 0
		}
		return
	}
	deserted := r.Bots == NoBots && r.people() == 0
	if r.phase == Results && (r.ticksLeft == 0 || r.allReady() || deserted) || r.phase == Countdown && deserted {
		r.newRound()
	}
	if r.phase == Waiting && r.canStart() {
		r.startCountdown()
	}
	if r.phase == Countdown {
		for p := range r.everyone {
			p.benched = p.away() // whoever is away when a round starts is not in it
		}
	}
	r.adjustBots()
	if r.phase == Countdown && r.ticksLeft == 0 {
		r.phase, r.ticksLeft = Playing, r.ticks(r.RoundTime)
	}
}

func isPresent(p *player) bool { return p.member != nil }

func (r *room) canStart() bool {
	return r.Bots != NoBots || total(r.count(isPresent)) == r.Seats || r.allReady()
}

// allReady reports whether there are people present, and all of them are ready.
func (r *room) allReady() bool {
	present := total(r.count(isPresent))
	return present > 0 && present == total(r.count(func(p *player) bool { return isPresent(p) && p.ready }))
}

func (r *room) sequel() Sequel {
	switch {
	case r.phase != Results && r.phase != Waiting:
		return ""
	case r.hub.draining.Load():
		return Shutdown
	case r.canStart():
		return AnotherRound
	}
	return MoreWaiting
}
