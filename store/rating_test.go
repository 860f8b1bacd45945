package store

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRatingChanges(t *testing.T) {
	ann, bob, cat, dan := Party{ID: 1}, Party{ID: 2}, Party{ID: 3}, Party{ID: 4}
	for name, c := range map[string]struct {
		players []Party
		ratings []int
		adjust  func(*Match)
		want    []int
	}{
		"an upset moves more":   {players: []Party{ann, bob}, ratings: []int{1000, 1400}, want: []int{29, -29}},
		"a favourite gains few": {players: []Party{ann, bob}, ratings: []int{1400, 1000}, want: []int{3, -3}},
		"four by place":         {players: []Party{ann, bob, cat, dan}, want: []int{16, 5, -5, -16}},
		"no guests or bots":     {players: []Party{guest, ann, builtIn, {ID: 9, Bot: true}}, want: []int{0, 0, 0, 0}},
		"not against yourself":  {players: []Party{ann, ann}, want: []int{0, 0}},
		"not in private":        {players: []Party{ann, bob}, adjust: func(m *Match) { m.Public = false }, want: []int{0, 0}},
		"a tie": {players: []Party{ann, bob, cat}, want: []int{16, -8, -8},
			adjust: func(m *Match) { m.Players[2].Place = 2 }},
		"leavers rank last": {players: []Party{ann, bob, cat}, want: []int{-16, -16, 16},
			adjust: func(m *Match) { m.Players[0].Left, m.Players[1].Left = true, true }},
		"cut short, only leavers lose": {players: []Party{ann, bob, cat}, want: []int{0, -16, 0},
			adjust: func(m *Match) { m.Finished, m.Players[1].Left = false, true }},
		"a team wins together": {players: []Party{ann, bob, cat, dan}, want: []int{16, -16, -16, 16},
			adjust: func(m *Match) {
				for i, team := range []int{1, 2, 2, 1} {
					m.Players[i].Team, m.Players[i].Won = team, team == 1
				}
			}},
	} {
		m := match(1, c.players...)
		if c.adjust != nil {
			c.adjust(&m)
		}
		if c.ratings == nil {
			c.ratings = slices.Repeat([]int{firstRating}, len(c.players))
		}
		if got := m.ratingChanges(c.ratings); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAFreeForAllOnlyMovesPointsBetweenItsPlayers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ratings := rapid.SliceOfN(rapid.IntRange(0, 3000), 2, 8).Draw(t, "ratings")
		var players []Party
		for i := range ratings {
			players = append(players, Party{ID: int64(i + 1)})
		}
		changes := match(1, players...).ratingChanges(ratings)
		sum := 0
		for _, change := range changes {
			sum += change
		}
		rounding := len(changes) / 2
		if max(sum, -sum) > rounding || changes[0] < 0 || changes[len(changes)-1] > 0 || slices.Max(changes) > maxSwing {
			t.Fatalf("changes are %v", changes)
		}
	})
}
