package engine

import (
	"cmp"
	"time"

	"github.com/hovershell/hovershell/internal/play/grace"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
)

const resultsTime = 10 * time.Second

// newRound moves on to the next map, and lets everyone off the bench.
func (r *Room) newRound() {
	r.number++
	r.nextMap()
	played := r.entrants
	r.entrants, r.returned, r.soloPause = map[int64]entrant{}, nil, grace.Pause{}
	for p := range r.everyone {
		_, hasPlayed := played[p.id]
		p.newcomer = p.newcomer && !hasPlayed
		p.turn, p.answered, p.answer, p.excused = round.Turn{}, 0, nil, false
		p.benched, p.forfeited = false, false
		if p.member != nil {
			p.member.releaseKeys()
		}
	}
	r.phase, r.ticksLeft = room.Waiting, 0
	r.arrangeSides()
	if r.Bots != spec.NoBots && r.canStart() {
		r.startCountdown()
	}
}

// restart ends the round in play as cut short, and begins the next.
func (r *Room) restart(s *stage) {
	r.restarting = false
	switch {
	case r.phase != room.Playing:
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
	r.starting = r.phase == room.Waiting
}

func (r *Room) inPlay() bool { return r.phase == room.Playing && !r.paused() }

func (r *Room) paused() bool { return r.pause != nil || r.soloPause.Holds() }

func (r *Room) nextMap() {
	r.day = round.DayOf(time.Now())
	if r.mode.HasBoard() && r.Map == "" {
		r.arena = r.day.MapIn(r.game, r.mode)
		return
	}
	maps := r.game.MapsFor(r.mode)
	for range maps {
		r.mapIndex = (r.mapIndex + 1) % len(maps)
		r.arena = maps[r.mapIndex]
		if r.Map == "" || r.Map == r.arena.Name {
			return
		}
	}
}

func (r *Room) startCountdown() {
	r.clearReady()
	r.phase, r.ticksLeft = room.Countdown, r.ticks(cmp.Or(r.mode.Countdown, r.game.Countdown))
}

func (r *Room) clearReady() {
	for p := range r.everyone {
		p.ready = false
	}
	r.starting = false
}

// advancePhase starts whatever is due, before a tick.
func (r *Room) advancePhase() {
	if r.engine.draining.Load() {
		if r.phase == room.Countdown {
			r.phase, r.ticksLeft = room.Waiting, 0
		}
		return
	}
	if r.pause != nil {
		r.advancePause()
	}
	if r.pause != nil || r.changeWaits() {
		return
	}
	if r.resultsOver() && !r.awaitsChoice() || r.phase == room.Countdown && r.deserted() {
		r.newRound()
	}
	r.waitIfLeftAlone()
	if r.phase == room.Waiting && r.canStart() {
		r.startCountdown()
	}
	if r.phase == room.Countdown {
		for p := range r.everyone {
			p.benched = p.away() // whoever is away when a round starts is not in it
		}
		if r.awaitsOnlyPlayer() {
			r.startCountdown()
		}
	}
	r.adjustBots()
	if r.phase == room.Countdown && r.ticksLeft == 0 && total(r.count(isUnconfirmed)) == 0 {
		r.phase, r.ticksLeft = room.Playing, r.ticks(r.RoundTime)
	}
}

// waitIfLeftAlone takes back a Ready that was meant for a round with others, where no bots take their place.
func (r *Room) waitIfLeftAlone() {
	if present := r.present(); present > 1 {
		r.hadCompany = true
	} else if r.hadCompany && (r.phase == room.Waiting || r.phase == room.Countdown) {
		r.hadCompany = false
		if r.Bots == spec.NoBots && r.Tournament == "" && !r.starting {
			r.clearReady()
			r.phase, r.ticksLeft = room.Waiting, 0
		}
	}
}

// playsUnattended reports whether bots go on by themselves, for whoever watches.
func (r *Room) playsUnattended() bool {
	return r.Bots != spec.NoBots && r.ID == 0 && r.Tournament == ""
}

func (r *Room) deserted() bool { return !r.playsUnattended() && r.people() == 0 }

func (r *Room) resultsOver() bool {
	return r.phase == room.Results && (r.ticksLeft == 0 && !r.saving || r.allReady() || r.deserted())
}

func (r *Room) canStart() bool {
	switch present := r.present(); {
	case r.playsUnattended():
		return true
	case present == 0 || r.Tournament != "":
		return present > 0 && r.starting
	default:
		return r.starting || r.Bots != spec.NoBots || present == r.Seats || r.allReady()
	}
}

// allReady reports whether there are people present, and all of them are ready.
func (r *Room) allReady() bool {
	present := r.present()
	return present > 0 && present == total(r.count(func(p *player) bool { return isPresent(p) && p.ready }))
}

func (r *Room) next() room.Next {
	switch phase, _ := r.shownPhase(); {
	case phase != room.Results && phase != room.Waiting:
		return ""
	case r.engine.draining.Load():
		return room.Shutdown
	case r.soloPause.Holds():
		return room.Resume
	case r.pause == nil && r.canStart():
		return room.AnotherRound
	}
	return room.MoreWaiting
}

func (r *Room) betweenRounds() bool {
	return r.phase == room.Waiting || r.phase == room.Countdown || r.resultsOver()
}

// BetweenRounds reports whether no round is in play, and no result is being shown.
func (r *Room) BetweenRounds() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.betweenRounds()
}
