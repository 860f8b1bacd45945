package engine

import (
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
)

func (r *Room) reportKills(s *stage, kills []sim.Kill) {
	for _, k := range kills {
		s.kills++
		event := room.Event{Kind: room.Killed, Time: time.Now(), To: s.players[k.Victim].party(), Cause: k.Cause}
		kill := room.Kill{Match: s.Setup().ID, Seq: s.kills, Time: event.Time, Game: r.Game, Listed: r.Listed, Victim: event.To.Person, Cause: k.Cause}
		if k.Killer != k.Victim && s.lineup[k.Killer] != (round.Occupant{}) {
			event.From = s.players[k.Killer].party()
			kill.Killer = new(event.From.Person)
		} else if r.mode.Cooperative && k.Killer != k.Victim {
			kill.Killer = &room.Person{Bot: true} // the game's own enemies
		}
		s.unreported = append(s.unreported, kill)
		r.broadcast(event)
	}
	if s.HasPeople() {
		r.flushKills(s)
	}
}

func (r *Room) flushKills(s *stage) {
	for i := range s.unreported {
		r.hooks.Report(room.Report{Kill: &s.unreported[i]})
	}
	s.unreported = nil
}

func (r *Room) reportResult(s *stage) {
	result := s.Result(s.started, time.Now(), r.nameOf)
	result.HeadStart = result.HeadStart || r.soloPause.HeadStart
	show := r.showResult(s, result)
	show(rating.Judge(result))
	if !result.HasPeople() {
		return
	}
	recorded := r.finishRecording(s.recorder, result)
	r.flushKills(s)
	r.addToScore(result)
	r.report(result, recorded, show)
}

// showResult puts a result in the frames, and returns what sets its ratings there.
func (r *Room) showResult(s *stage, result *round.Result) func([]rating.Stake) {
	stakes := new(atomic.Pointer[[]rating.Stake])
	s.result, s.stakes = result, stakes
	r.shownResult, r.showStakes = result.ID, func(latest []rating.Stake) { stakes.Store(&latest) }
	return r.showStakes
}

// report takes nil for show, if no screen has the result.
func (r *Room) report(result *round.Result, recorded *recording.Recording, show func([]rating.Stake)) {
	if show == nil {
		show = func([]rating.Stake) {}
	}
	r.lastResult = result.ID
	r.hooks.Report(room.Report{Result: &room.Result{Round: result, Recording: recorded, ShowRatings: show}})
	r.hooks.Changed()
}

func (r *Room) personOf(standing round.Standing) room.Person {
	if standing.Player == round.BuiltIn {
		return room.Person{Name: botNames[standing.Seat], Bot: true}
	}
	if e, known := r.entrants[standing.ID]; known {
		return e.person()
	}
	return room.Person{ID: standing.ID, Name: standing.Name, Bot: standing.Bot}
}

// tellForfeited explains a last place to someone who came back too late to undo leaving.
func (r *Room) tellForfeited(s *stage) {
	for p := range r.everyone {
		if standing := s.Standing(p.seat); s.playing && standing.Left && standing.ID == p.id && p.member != nil && !p.forfeited {
			p.forfeited = true
			p.member.notice("You were gone for over a minute, so this round counts as one that you left.")
		}
	}
}
