package bracket

import (
	"fmt"
	"strings"
	"testing"
)

// sketch writes each match as its seeds, with * for a winner, and then its decision.
func sketch(t *Tournament) string {
	var matches []string
	for _, m := range t.Matches {
		var words []string
		for _, p := range m.Players {
			words = append(words, fmt.Sprint(p.Seed)+strings.Repeat("*", count(p.Won)))
		}
		matches = append(matches, strings.TrimSpace(strings.Join(words, " ")+" "+string(m.Decision)))
	}
	return strings.Join(matches, "|")
}

func want(t *testing.T, got any, wanted string) {
	t.Helper()
	if fmt.Sprint(got) != wanted {
		t.Errorf("got %v, want %s", got, wanted)
	}
}

func order(seeds ...int) map[int]int {
	places := map[int]int{}
	for i, seed := range seeds {
		places[seed] = i + 1
	}
	return places
}

func TestTheBestSeedsGetTheByesAndMeetLast(t *testing.T) {
	want(t, sketch(started(Knockout, 6, 2, 1)), "1* bye|4 5|2* bye|3 6|1|2|")
	want(t, sketch(started(Knockout, 7, 4, 1)), "1 4 5|2 3 6 7|")
}

func TestSeedsGoByRatingAndThenByEntry(t *testing.T) {
	cup := &Tournament{Plan: Plan{Format: League, BestOf: 1}}
	cup.Seats = 2
	for id := range int64(4) {
		cup.Entrants = append(cup.Entrants, Entrant{Account: Account{ID: id + 1}, Dropped: id == 0})
	}
	cup.Start(map[int64]int{1: 2000, 2: 1000, 3: 1000, 4: 1100})
	want(t, []int{cup.Find(1), cup.Find(4), cup.Find(2), cup.Find(3)}, "[-1 0 1 2]")
}

func TestALeagueHasEveryPairOnce(t *testing.T) {
	for entrants := MinEntrants; entrants <= MaxEntrants; entrants++ {
		matches, pairs := drawLeague(entrants), map[[2]int]bool{}
		for _, m := range matches {
			pairs[[2]int{m.Players[0].Seed, m.Players[1].Seed}] = true
		}
		if all := entrants * (entrants - 1) / 2; len(matches) != all || len(pairs) != all {
			t.Errorf("%d entrants have %d matches of %d pairs", entrants, len(matches), len(pairs))
		}
	}
}

func TestASeriesStopsWhenItCannotBeTurned(t *testing.T) {
	cup := started(Knockout, 2, 2, 3)
	cup.Record(0, order(2, 1))
	want(t, sketch(cup), "1 2")
	cup.Record(0, order(2)) // the other left at once
	want(t, sketch(cup), "1 2* played")
}

func TestATieGetsOneMoreRoundAndThenGoesToTheHigherSeed(t *testing.T) {
	for wanted, extra := range map[string]map[int]int{"1* 2 seed": {1: 1, 2: 1}, "1 2* played": order(2, 1)} {
		cup := started(Knockout, 2, 2, 1)
		cup.Record(0, map[int]int{1: 1, 2: 1})
		want(t, sketch(cup), "1 2")
		cup.Record(0, extra)
		want(t, sketch(cup), wanted)
	}
}

func TestOnlyThoseLevelAtTheCutPlayAHeatsExtraRound(t *testing.T) {
	cup := started(Knockout, 8, 4, 1)
	cup.Record(0, map[int]int{8: 1, 4: 2, 5: 2, 1: 4})
	want(t, cup.Lineup(0), "[4 5]")
	cup.Record(0, order(5, 4))
	want(t, sketch(cup), "1 4 5* 8* played|2 3 6 7|5 8")
}

func TestWhenNobodyComesOnlyAKnockoutHasAWinner(t *testing.T) {
	for format, wanted := range map[Format]string{Knockout: "1* 2 forfeit", League: "1 2 forfeit"} {
		cup := started(format, 2, 2, 1)
		cup.Forfeit(map[int][]int{0: {1, 2}})
		want(t, sketch(cup), wanted)
	}
}

func TestARulingReplaysOnlyWhatItChanges(t *testing.T) {
	cup := started(Knockout, 4, 2, 1)
	cup.Record(0, order(1, 4))
	cup.Record(1, order(2, 3))
	cup.Record(2, order(2, 1))
	want(t, cup.Standings(), "[{2 1 2 0 2} {1 2 1 1 0} {3 3 0 1 -1} {4 3 0 1 -1}]")
	cup.Rule(1, 2)
	want(t, cup.Winner(), "2")
	cup.Rule(0, 4)
	want(t, sketch(cup), "1 4* ruled|2* 3 ruled|4 2")
	want(t, cup.State, "running")
}

func TestALeagueTieGoesToWhoeverWonTheirMatch(t *testing.T) {
	cup := started(League, 4, 2, 1)
	beats := map[[2]int]int{{1, 2}: 2, {1, 3}: 1, {1, 4}: 1, {2, 3}: 2, {2, 4}: 4, {3, 4}: 3}
	for i, m := range cup.Matches {
		cup.Record(i, order(beats[[2]int{m.Players[0].Seed, m.Players[1].Seed}]))
	}
	want(t, cup.Standings(), "[{2 1 2 1 1} {1 2 2 1 1} {3 3 1 2 -1} {4 4 1 2 -1}]")
}

func TestALeaguesDropOutCountsAlikeForEveryRival(t *testing.T) {
	for how, leave := range map[string]func(*Tournament){
		"withdraws": func(cup *Tournament) { cup.Drop(1) },
		"stays away": func(cup *Tournament) {
			cup.Forfeit(map[int][]int{2: {1}})
			want(t, cup.Matches[0].Winners(), "[1]") // one missed match of three is not dropping out
			cup.Forfeit(map[int][]int{4: {1}})
		},
	} {
		t.Run(how, func(t *testing.T) {
			cup := started(League, 4, 2, 3)
			cup.Record(0, order(1, 4))
			cup.Record(0, order(1, 4))
			leave(cup)
			want(t, sketch(cup), "1 4* forfeit|2 3|1 3* forfeit|2 4|1 2* forfeit|3 4")
			want(t, cup.Standings(), "[{2 1 1 0 0} {3 2 1 0 0} {4 3 1 0 0} {1 4 0 3 0}]")
		})
	}
}

func TestWhoeverHasPlayedAllOfALeagueKeepsTheirResultsWhenDropped(t *testing.T) {
	cup := started(League, 3, 2, 1)
	for i, m := range cup.Matches {
		if m.Player(1) != nil {
			cup.Record(i, order(1))
		}
	}
	cup.Drop(1)
	want(t, sketch(cup), "2 3|1* 3 played|1* 2 played")
}

func TestAnEarlierNoShowDoesNotCostWhoeverIsDroppedAfterTheirLastMatch(t *testing.T) {
	cup := started(League, 3, 2, 1)
	cup.Forfeit(map[int][]int{1: {1}})
	cup.Record(2, order(1))
	before := sketch(cup)
	cup.Drop(1)
	want(t, sketch(cup), before)
}
