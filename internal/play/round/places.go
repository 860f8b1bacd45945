package round

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// A merit orders entries: higher is better, field by field.
type merit struct {
	stayedUntil  time.Duration
	rank, points int
}

func (a merit) compare(b merit) int {
	return cmp.Or(cmp.Compare(a.stayedUntil, b.stayedUntil), cmp.Compare(a.rank, b.rank), cmp.Compare(a.points, b.points))
}

func (t *tally) meritOf(e *entry) merit {
	switch {
	case e.Left:
		return merit{stayedUntil: e.LeftAt}
	case t.mode.Cooperative:
		return merit{stayedUntil: math.MaxInt64}
	case !t.mode.Teams:
		return merit{math.MaxInt64, e.rank, e.Points}
	}
	team := merit{math.MaxInt64, e.rank, t.teamPoints[e.Team]}
	for _, mate := range t.seated {
		if mate != nil && mate.Team == e.Team && !mate.Left {
			team.rank = max(team.rank, mate.rank)
		}
	}
	return team
}

// place sorts entries, best first, and gives out their places. A team shares one,
// and those who left come after all who stayed longer.
func (t *tally) place(entries []*entry) {
	slices.SortStableFunc(entries, func(a, b *entry) int {
		return cmp.Or(t.meritOf(b).compare(t.meritOf(a)), cmp.Compare(a.Team, b.Team), cmp.Compare(b.Points, a.Points), cmp.Compare(a.Seat, b.Seat))
	})
	for i, e := range entries {
		switch {
		case i > 0 && t.meritOf(e) == t.meritOf(entries[i-1]):
			e.Place = entries[i-1].Place
		case t.mode.Teams && !e.Left:
			e.Place = min(i+1, 2)
		default:
			e.Place = i + 1
		}
	}
}
