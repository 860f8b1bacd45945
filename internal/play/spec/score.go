package spec

import (
	"cmp"
	"slices"
)

// MaxTotals bounds a running score. Past it the last row goes.
const MaxTotals = 100

// Add counts more rounds for a player. Guests are told apart by name, which is
// all that they keep from one visit to the next.
func (k *Kept) Add(more Total) {
	i := slices.IndexFunc(k.Score, func(t Total) bool { return t.ID == more.ID || t.ID < 0 && more.ID < 0 && t.Name == more.Name })
	if i < 0 {
		i, k.Score = len(k.Score), append(k.Score, Total{})
	}
	was := k.Score[i]
	k.Score[i] = Total{
		more.Someone, more.Bot,
		was.Rounds + more.Rounds, was.Wins + more.Wins, was.Points + more.Points, was.Kills + more.Kills, was.Deaths + more.Deaths,
	}
	slices.SortFunc(k.Score, func(a, b Total) int {
		return cmp.Or(b.Wins-a.Wins, b.Points-a.Points, a.Deaths-b.Deaths, cmp.Compare(a.Name, b.Name))
	})
	k.Score = k.Score[:min(len(k.Score), MaxTotals)]
}
