package rating_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hovershell/hovershell/internal/play/rating"
)

func veteran(points int) rating.Record { return rating.Record{Rating: points, RatedRounds: 5} }

// changes settles a round in which the records are in order of place.
func changes(records ...rating.Record) (all []int) {
	var players []who
	for i := range records {
		players = append(players, player(int64(i+1), i+1))
	}
	for _, stake := range rating.Settle(rating.Judge(resultOf(players...)), records) {
		all = append(all, stake.Change)
	}
	return all
}

func TestHowFarRatingsMove(t *testing.T) {
	even, newcomer := veteran(1000), rating.Record{Rating: 1000, RatedRounds: 4}
	after := func(wins int) rating.Record {
		return rating.Record{Rating: 1000, RatedRounds: 9, RecentWins: map[int]int{1: wins}}
	}
	for name, c := range map[string]struct {
		records []rating.Record
		want    []int
	}{
		"an upset moves more":      {[]rating.Record{even, veteran(1400)}, []int{29, -29}},
		"a favourite gains few":    {[]rating.Record{veteran(1400), even}, []int{3, -3}},
		"four by place":            {[]rating.Record{even, even, even, even}, []int{16, 5, -5, -16}},
		"beating a new account":    {[]rating.Record{even, newcomer}, []int{4, -16}},
		"losing to a new account":  {[]rating.Record{newcomer, even}, []int{16, -16}},
		"a second win in a day":    {[]rating.Record{after(1), even}, []int{8, -8}},
		"a seventh win in a day":   {[]rating.Record{after(6), even}, []int{0, 0}},
		"only that rival is spent": {[]rating.Record{after(9), even, even}, []int{8, 8, -16}},
	} {
		if got := changes(c.records...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestARoundCreatesNoRatingPoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var records []rating.Record
		veterans := rapid.Bool().Draw(t, "veterans")
		for _, points := range rapid.SliceOfN(rapid.IntRange(0, 3000), 2, 8).Draw(t, "ratings") {
			record := veteran(points)
			record.RecentWins = rapid.MapOf(rapid.IntRange(0, 7), rapid.IntRange(0, 3)).Draw(t, "wins")
			if !veterans {
				record.RatedRounds = rapid.IntRange(0, 9).Draw(t, "rounds")
			}
			records = append(records, record)
		}
		got, sum := changes(records...), 0
		for _, change := range got {
			sum += change
		}
		rounding := len(got) / 2
		if sum > rounding || veterans && -sum > rounding || got[0] < 0 || got[len(got)-1] > 0 || slices.Max(got) > 32 {
			t.Fatalf("changes are %v", got)
		}
	})
}
