package stats_test

import (
	"testing"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/store"
)

func TestATeamHasNoPlaceAmongThePlayers(t *testing.T) {
	for want, match := range map[string]store.RecentMatch{
		"2 of 8": {Place: 2, Players: 8},
		"lost":   {Place: 2, Players: 8, Team: 1},
		"won":    {Place: 1, Players: 8, Team: 2, Won: true},
		"draw":   {Place: 1, Players: 8, Team: 2, Draw: true},
	} {
		if got := stats.Outcome(match); got != want {
			t.Errorf("%+v is %q, not %q", match, got, want)
		}
	}
}
