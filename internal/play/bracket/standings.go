package bracket

import (
	"cmp"
	"slices"
)

// A Standing is how an entrant has done. Byes count for nothing.
type Standing struct {
	Seed int
	// Place counts from 1. In a knockout it is shared by those who went out at the
	// same stage, and is zero for those who are still in.
	Place        int
	Wins, Losses int
	// Lead is rounds won less rounds lost, in duels.
	Lead int
}

// Standings returns one for each seed, best first. There are none before the start.
func (t *Tournament) Standings() []Standing {
	if t.Matches == nil {
		return nil
	}
	all := make([]Standing, len(t.Entrants))
	for i := range all {
		all[i].Seed = i + 1
	}
	for _, m := range t.Matches {
		if m.Decision == "" || m.Decision == Bye {
			continue
		}
		for i, p := range m.Players {
			s := &all[p.Seed-1]
			s.Wins, s.Losses = s.Wins+count(p.Won), s.Losses+count(!p.Won)
			if len(m.Players) == 2 && m.Decision != Ruled {
				s.Lead += p.Score - m.Players[1-i].Score
			}
		}
	}
	if t.Format == League {
		t.placeLeague(all)
	} else {
		t.placeKnockout(all)
	}
	return all
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// placeLeague goes by wins, then wins over those with as many, then lead, then seed.
func (t *Tournament) placeLeague(all []Standing) {
	overEquals := map[int]int{}
	for _, m := range t.Matches {
		if all[m.Players[0].Seed-1].Wins == all[m.Players[1].Seed-1].Wins {
			for _, seed := range m.Winners() {
				overEquals[seed]++
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Standing) int {
		return cmp.Or(count(t.Entrant(a.Seed).Dropped)-count(t.Entrant(b.Seed).Dropped),
			b.Wins-a.Wins, overEquals[b.Seed]-overEquals[a.Seed], b.Lead-a.Lead)
	})
	for i := range all {
		all[i].Place = i + 1
	}
}

// placeKnockout goes by the stage reached, and in the final by the score.
func (t *Tournament) placeKnockout(all []Standing) {
	type reach struct{ stage, out, score int }
	reached := map[int]reach{}
	for i, m := range t.Matches {
		for _, p := range m.Players {
			r := reach{stage: m.Stage, out: count(m.Decision != "" && !p.Won)}
			if i == len(t.Matches)-1 && !p.Out {
				r.score = 1 + p.Score
			}
			reached[p.Seed] = r
		}
	}
	compare := func(a, b Standing) int {
		x, y := reached[a.Seed], reached[b.Seed]
		return cmp.Or(x.out-y.out, y.stage-x.stage, y.score-x.score)
	}
	slices.SortStableFunc(all, compare)
	for i := range all {
		switch {
		case reached[all[i].Seed].out == 0 && (t.State != Done || t.Cancelled):
		case i > 0 && compare(all[i-1], all[i]) == 0:
			all[i].Place = all[i-1].Place
		default:
			all[i].Place = i + 1
		}
	}
}

// Winner returns the seed who won the tournament, or zero.
func (t *Tournament) Winner() int {
	if t.State != Done || t.Cancelled {
		return 0
	}
	return t.Standings()[0].Seed
}
