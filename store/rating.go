package store

import (
	"cmp"
	"math"
)

const (
	firstRating = 1000
	maxSwing    = 32 // Elo's K: the most that one match moves a rating
)

// ratingChanges scores a match as a duel between each pair of rivals, and moves
// each player by the mean of their duels. ratings[i] belongs to m.Players[i].
func (m Match) ratingChanges(ratings []int) []int {
	changes := make([]int, len(m.Players))
	for i, player := range m.Players {
		if !m.Public || (!m.Finished && !player.Left) {
			continue
		}
		var surprise, duels float64
		for j, other := range m.Players {
			if rivals(player, other) {
				expected := 1 / (1 + math.Pow(10, float64(ratings[j]-ratings[i])/400))
				surprise += duelScore(player, other) - expected
				duels++
			}
		}
		if duels > 0 {
			changes[i] = int(math.Round(maxSwing * surprise / duels))
		}
	}
	return changes
}

// rivals are two accounts, both people or both bots, on different sides. Two
// leavers are not: neither should gain by it.
func rivals(a, b Entry) bool {
	teammates := a.Team != 0 && a.Team == b.Team
	bothLeft := a.Left && b.Left
	return a.ID != 0 && b.ID != 0 && a.ID != b.ID && a.Bot == b.Bot && !teammates && !bothLeft
}

// duelScore is 1 if a did better than b, 0 if worse, and a half for a tie.
func duelScore(a, b Entry) float64 {
	order := cmp.Or(
		cmp.Compare(count(b.Left), count(a.Left)),
		cmp.Compare(count(a.Won), count(b.Won)),
		cmp.Compare(b.Place, a.Place),
	)
	return float64(order+1) / 2
}
