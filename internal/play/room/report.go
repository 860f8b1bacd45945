package room

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
)

// A reporter passes on what should be stored, from one room at a time.
type reporter struct {
	mu       sync.Mutex
	onKill   func(Kill)
	onResult func(Result)
	lastID   int64
	// node is nil outside a cluster.
	node *cluster.Peer
}

func report[T any](to *reporter, hook func(T), values ...T) {
	if hook == nil || len(values) == 0 {
		return
	}
	to.mu.Lock()
	defer to.mu.Unlock()
	for _, value := range values {
		hook(value)
	}
}

// newID counts up from the time in microseconds, which keeps rounds apart across
// restarts with no help from a database. In a cluster, its last ten bits are the node's number.
func (to *reporter) newID() int64 {
	to.mu.Lock()
	defer to.mu.Unlock()
	to.lastID = max(to.lastID+1, time.Now().UnixMicro())
	if to.node != nil {
		to.lastID += (int64(to.node.Number) - to.lastID) & 1023
	}
	return to.lastID
}

func (r *room) reportKills(s *stage, kills []sim.Kill) {
	for _, k := range kills {
		s.kills++
		event := Event{Kind: Killed, Time: time.Now(), To: s.cast[k.Victim].party(), Cause: k.Cause}
		kill := Kill{Match: s.Setup().ID, Seq: s.kills, Time: event.Time, Game: r.Game, Listed: r.Listed, Victim: event.To.Person}
		if k.Killer != k.Victim && s.lineup[k.Killer] != (round.Occupant{}) {
			event.From = s.cast[k.Killer].party()
			kill.Killer = new(event.From.Person)
		}
		s.unreported = append(s.unreported, kill)
		r.broadcast(event)
	}
	if s.HasPeople() {
		r.flushKills(s)
	}
}

func (r *room) flushKills(s *stage) {
	report(&r.hub.reporter, r.hub.reporter.onKill, s.unreported...)
	for i := 0; r.tenure != nil && i < len(s.unreported); i++ {
		r.tenure.report(sentReport{Kill: &s.unreported[i]})
	}
	s.unreported = nil
}

func (r *room) reportResult(s *stage) {
	result := s.Result(s.started, time.Now(), r.nameOf)
	show := r.showResult(s, result)
	show(rating.Judge(result))
	if !result.HasPeople() {
		return
	}
	recorded := r.finishRecording(s.recorder, result)
	r.flushKills(s)
	r.addToScore(result)
	r.passOn(result, recorded, show)
}

// showResult puts a result in the frames, and returns what sets its ratings there.
func (r *room) showResult(s *stage, result *round.Result) func([]rating.Stake) {
	stakes := new(atomic.Pointer[[]rating.Stake])
	s.result, s.stakes = result, stakes
	r.shownResult, r.showStakes = result.ID, func(latest []rating.Stake) { stakes.Store(&latest) }
	return r.showStakes
}

// passOn reports a result. show may be nil, if no screen has it.
func (r *room) passOn(result *round.Result, recorded *recording.Recording, show func([]rating.Stake)) {
	if show == nil {
		show = func([]rating.Stake) {}
	}
	r.lastResult = result.ID
	reported := Result{
		Match: result.ID, Room: r.info(), Finished: result.Finished, Started: result.Started, Ended: result.Ended,
		Round: result, Recording: recorded, ShowRatings: show,
	}
	for _, each := range result.Standings {
		reported.Standings = append(reported.Standings, Standing{
			Party:  Party{Person: r.personOf(each), Seat: each.Seat, Team: each.Team},
			Points: each.Points, Kills: each.Kills, Deaths: each.Deaths, Place: each.Place, Won: each.Won, Left: each.Left,
		})
	}
	report(&r.hub.reporter, r.hub.reporter.onResult, reported)
	if r.tenure != nil {
		r.tenure.report(sendResult(reported))
		r.noteChange()
	}
}

func (r *room) personOf(standing round.Standing) Person {
	if standing.Player == round.BuiltIn {
		return Person{Name: botNames[standing.Seat], Bot: true}
	}
	if e, known := r.entrants[standing.ID]; known {
		return e.person()
	}
	return Person{ID: standing.ID, Name: standing.Name, Bot: standing.Bot}
}

// tellForfeited explains a last place to someone who came back too late to undo leaving.
func (r *room) tellForfeited(s *stage) {
	for p := range r.everyone {
		if standing := s.Standing(p.seat); s.playing && standing.Left && standing.ID == p.id && p.member != nil && !p.forfeited {
			p.forfeited = true
			p.member.notice("You were gone for over a minute, so this round counts as one that you left.")
		}
	}
}
