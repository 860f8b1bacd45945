package room

import (
	"cmp"
	"slices"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// A tally is the account of one round, including those who left it.
type tally struct {
	id         int64
	started    time.Time
	ticks      int
	kills      int
	entries    []*entry
	banked     [3]int // points that leavers scored for their team
	teamPoints [3]int
}

type entry struct {
	Standing
	rank  int
	ticks int // played
}

// enter gives a player an entry. Someone who comes back gets their old one, so
// that leaving does not wipe their deaths.
func (t *tally) enter(p *player) {
	if p.entry != nil {
		return
	}
	index := slices.IndexFunc(t.entries, func(e *entry) bool { return e.ID == p.ID && !p.builtIn() })
	if index < 0 {
		index = len(t.entries)
		t.entries = append(t.entries, new(entry))
	}
	p.entry = t.entries[index]
	p.entry.Party, p.entry.Left = p.party(), false
}

func (t *tally) withdraw(p *player) {
	e := p.entry
	if e == nil {
		return
	}
	t.banked[e.Team] += e.Points
	e.Left = true
	if p.builtIn() || e.barelyPlayed(p.room) {
		t.entries = slices.DeleteFunc(t.entries, func(other *entry) bool { return other == e })
	}
}

// graceTime lets people go as a new round starts, or come as one ends, without
// a loss.
const graceTime = 5 * time.Second

func (e *entry) barelyPlayed(r *room) bool {
	return e.ticks < r.ticks(graceTime) && e.Points == 0 && e.Kills == 0 && e.Deaths == 0
}

func (t *tally) score(cast *sim.BySeat[*player], scores *sim.BySeat[sim.Score]) {
	t.ticks++
	for seat, p := range cast {
		if p != nil && !p.entry.Left {
			p.entry.Points, p.entry.rank = scores[seat].Points, scores[seat].Rank
			p.entry.ticks++
		}
	}
}

// A merit orders entries: higher is better, field by field.
type merit struct{ stayed, rank, points int }

func (a merit) compare(b merit) int {
	return cmp.Or(a.stayed-b.stayed, a.rank-b.rank, a.points-b.points)
}

// rank gives out places. With final, a clear first place over a rival wins.
func (t *tally) rank(teams, final bool) {
	t.teamPoints = t.banked
	var teamRank [3]int
	for _, e := range t.entries {
		if !e.Left {
			t.teamPoints[e.Team] += e.Points
			teamRank[e.Team] = max(teamRank[e.Team], e.rank)
		}
	}
	meritOf := func(e *entry) merit {
		switch {
		case e.Left:
			return merit{}
		case teams:
			return merit{1, teamRank[e.Team], t.teamPoints[e.Team]}
		default:
			return merit{1, e.rank, e.Points}
		}
	}
	for _, e := range t.entries {
		var ahead, level, behind int
		for _, other := range t.entries {
			if other == e || teams && other.Team == e.Team && !e.Left {
				continue
			}
			switch order := meritOf(other).compare(meritOf(e)); {
			case order > 0:
				ahead++
			case order == 0:
				level++
			default:
				behind++
			}
		}
		if teams && !e.Left {
			ahead = min(ahead, 1)
		}
		e.Place = 1 + ahead
		e.Won = final && ahead == 0 && level == 0 && behind > 0
	}
}
