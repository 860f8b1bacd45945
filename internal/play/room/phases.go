package room

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
)

// A Phase is a stage in the life of a round.
type Phase string

// The phases, in order. A room with bots waits only while it is a named one with no
// player, a tournament's, or paused.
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
	r.entrants, r.returned = map[int64]entrant{}, nil
	for p := range r.everyone {
		p.turn, p.answered, p.answer, p.excused = round.Turn{}, 0, nil, false
		p.benched, p.forfeited = false, false
		if p.member != nil {
			p.member.releaseKeys()
		}
	}
	r.phase, r.ticksLeft = Waiting, 0
	r.arrangeSides()
	if r.Bots != NoBots && r.canStart() {
		r.startCountdown()
	}
}

// restart ends the round in play as cut short, and begins the next.
func (r *room) restart(s *stage) {
	r.restarting = false
	switch {
	case r.phase != Playing:
		return
	case r.pause != nil:
		r.giveUpPause()
	default:
		if r.unreported(s) {
			r.reassign(s)
			s.CutShort(r.lineup())
			r.reportResult(s)
		}
		r.newRound()
	}
	r.starting = r.phase == Waiting
}

func (r *room) inPlay() bool { return r.phase == Playing && r.pause == nil }

func (r *room) nextMap() {
	r.day = round.DayOf(time.Now())
	if r.mode.Daily && r.Map == "" {
		r.arena = r.day.Map(r.game)
		return
	}
	for range r.game.Maps {
		r.mapIndex = (r.mapIndex + 1) % len(r.game.Maps)
		r.arena = r.game.Maps[r.mapIndex]
		if r.Map == "" || r.Map == r.arena.Name {
			return
		}
	}
}

func (r *room) startCountdown() {
	r.clearReady()
	r.phase, r.ticksLeft = Countdown, r.ticks(r.game.Countdown)
}

func (r *room) clearReady() {
	for p := range r.everyone {
		p.ready = false
	}
	r.starting = false
}

// advancePhase starts whatever is due, before a tick.
func (r *room) advancePhase() {
	if r.hub.draining.Load() {
		if r.phase == Countdown {
			r.phase, r.ticksLeft = Waiting, 0
		}
		return
	}
	if r.pause != nil {
		r.advancePause()
	}
	if r.pause != nil || r.changeWaits() {
		return
	}
	if r.resultsOver() || r.phase == Countdown && r.deserted() {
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
	if r.phase == Countdown && r.ticksLeft == 0 && total(r.count(isUnconfirmed)) == 0 {
		r.phase, r.ticksLeft = Playing, r.ticks(r.RoundTime)
	}
}

// playsUnattended reports whether bots go on by themselves, for whoever watches.
func (r *room) playsUnattended() bool { return r.Bots != NoBots && r.ID == 0 && r.Tournament == "" }

func (r *room) deserted() bool { return !r.playsUnattended() && r.people() == 0 }

func (r *room) resultsOver() bool {
	return r.phase == Results && (r.ticksLeft == 0 || r.allReady() || r.deserted())
}

func (r *room) canStart() bool {
	switch present := r.present(); {
	case r.playsUnattended():
		return true
	case present == 0 || r.Tournament != "":
		return present > 0 && r.starting
	default:
		return r.starting || r.Bots != NoBots || present == r.Seats || r.allReady()
	}
}

// allReady reports whether there are people present, and all of them are ready.
func (r *room) allReady() bool {
	present := r.present()
	return present > 0 && present == total(r.count(func(p *player) bool { return isPresent(p) && p.ready }))
}

func (r *room) sequel() Sequel {
	switch phase, _ := r.shownPhase(); {
	case phase != Results && phase != Waiting:
		return ""
	case r.hub.draining.Load():
		return Shutdown
	case r.pause == nil && r.canStart():
		return AnotherRound
	}
	return MoreWaiting
}
