package round

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/ghost"
	"github.com/hovershell/hovershell/sim"
)

const (
	// leastPlay lets people go as a round starts, or come as it ends, and not be in it.
	leastPlay = 5 * time.Second
	// longestAbsence is how long someone may be out, in all, and still undo their leaving.
	longestAbsence = time.Minute
	// clearLead is the number of points by which a rival is plainly winning.
	clearLead = 3
)

// A tally is the account of a round, including those who left it.
type tally struct {
	mode     sim.Mode
	tickRate int
	ticks    int
	// tracked is set in a round that counts for a board.
	tracked bool

	entries    []*entry // in order of arrival
	people     map[int64]*entry
	seated     sim.BySeat[*entry]
	teamPoints [3]int
	contested  bool // two sides have been in play at once
	hasPeople  bool
	// These are as Bots and HeadStart in a [Result].
	botLevel  sim.Level
	headStart bool
}

type entry struct {
	Standing
	rank  int
	alive bool
	// counts is set for good once the player has taken a real part.
	counts        bool
	starter, away bool
	// acted is set by their first input.
	acted bool

	// restore puts their piece back. Without it, carried holds their earlier points.
	restore func(sim.Seat)
	carried int

	outSince, absence time.Duration

	record
	track ghost.Recorder
}

func (t *tally) now() time.Duration {
	return time.Duration(t.ticks) * time.Second / time.Duration(t.tickRate)
}

// enter returns nil for someone who would change sides, have two seats, or come
// late to a closed round.
func (t *tally) enter(seat sim.Seat, occupant Occupant) *entry {
	e := t.people[occupant.ID]
	switch {
	case t.mode.Closed && t.ticks > 0, e != nil && (e.Team != t.mode.Team(seat) || t.seated[e.Seat] == e):
		return nil
	case e == nil:
		e = &entry{Standing: Standing{Player: occupant.Player, Team: t.mode.Team(seat), Arrived: t.now()}, starter: t.ticks == 0}
		t.entries = append(t.entries, e)
		if e.Player != BuiltIn {
			t.people[e.ID] = e
		}
	default:
		t.comeBack(e)
	}
	e.Seat, t.seated[seat] = seat, e
	t.setAway(e, occupant.Away)
	return e
}

// comeBack stops a return from being a way to see who wins before taking part.
func (t *tally) comeBack(e *entry) {
	if !e.Forfeits() {
		e.Left, e.Arrived = false, t.now()
		return
	}
	e.absence += t.now() - e.outSince
	e.Left = e.absence > longestAbsence
}

func (t *tally) setAway(e *entry, away bool) {
	if away && !e.away {
		t.noteGoing(e)
	} else if e.away && !away && !e.Left {
		e.Played += t.now() - e.LeftAt
	}
	e.away = away
}

// leave dates the going of someone who was away from when their connection dropped.
func (t *tally) leave(e *entry) {
	t.setAway(e, true)
	e.Left, e.away, e.outSince, t.seated[e.Seat] = true, false, t.now(), nil
	if e.Player == BuiltIn {
		t.entries = slices.DeleteFunc(t.entries, func(other *entry) bool { return other == e })
	}
}

func (t *tally) noteGoing(e *entry) {
	if e.Left {
		return
	}
	own := t.meritOf(e)
	e.LeftAt = t.now()
	e.Losing = e.starter && slices.ContainsFunc(t.seated[:], func(rival *entry) bool {
		if rival == nil || rival.Player == BuiltIn || rival.Left {
			return false
		}
		theirs := t.meritOf(rival)
		return theirs.rank > own.rank || theirs.rank == own.rank && theirs.points >= own.points+clearLead
	})
}

func (t *tally) addCarried(scores *sim.BySeat[sim.Score]) {
	for seat, e := range t.seated {
		if e != nil {
			scores[seat].Points += e.carried
		}
	}
}

// count takes in one step.
func (t *tally) count(kills []sim.Kill, scene *sim.Scene) {
	t.countKills(kills)
	seated := make([]*entry, 0, sim.MaxSeats)
	for seat, e := range t.seated {
		if e == nil {
			continue
		}
		score := &scene.Scores[seat]
		t.teamPoints[e.Team] += score.Points - e.Points
		e.Points, e.rank, e.alive = score.Points, score.Rank, score.Alive
		if t.tracked {
			e.track.Add(t.ticks+1, score)
		}
		seated = append(seated, e)
	}
	t.advance()
	if t.mode.Objective != "" {
		for team, side := range scene.Sides {
			t.teamPoints[team] = side.Points
		}
	}
	t.place(seated)
	sides, _ := t.sides()
	t.contested = t.contested || sides > 1
}

// advance counts the time of one tick, with a step or without.
func (t *tally) advance() {
	before := t.now()
	t.ticks++
	for _, e := range t.seated {
		if e == nil {
			continue
		}
		if !e.away && !e.Left {
			e.Played += t.now() - before
		}
		e.counts = e.counts || e.Played >= leastPlay || e.Points != 0 || e.Kills > 0 || e.Deaths > 0
		t.hasPeople = t.hasPeople || e.counts && e.Player != BuiltIn
	}
}

// sides counts the teams or lone players in play, and reports whether any is connected.
func (t *tally) sides() (sides int, present bool) {
	var teams [3]bool
	for _, e := range t.seated {
		if e == nil {
			continue
		}
		if !teams[e.Team] {
			sides++
		}
		teams[e.Team], present = t.mode.Teams || t.mode.Cooperative, present || !e.away
	}
	return sides, present
}
