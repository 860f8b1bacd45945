package bracket

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/play/spec"
)

func started(format Format, entrants, seats, bestOf int) *Tournament {
	t := &Tournament{Plan: Plan{Format: format, BestOf: bestOf, Options: spec.Options{Seats: seats}}}
	for i := range entrants {
		t.Entrants = append(t.Entrants, Entrant{Number: i + 1, Account: Account{ID: int64(i + 1)}})
	}
	t.Start(nil)
	return t
}

func TestAnyEveningEndsWithOneWinnerAndNobodyInTwoMatches(t *testing.T) {
	for entrants := MinEntrants; entrants <= MaxEntrants; entrants++ {
		for run := range 15 {
			random := rand.New(rand.NewPCG(uint64(entrants), uint64(run)))
			format, seats := Knockout, 2+run%7
			if run == 14 || run > 10 && entrants <= 12 {
				format, seats = League, 2
			}
			if run == 14 && entrants > 24 && entrants%20 != 3 {
				continue // large leagues differ only in taking long
			}
			cup := started(format, entrants, seats, 1+random.IntN(5))
			if problem := playOut(cup, random); problem != "" {
				t.Fatalf("%s of %d, %d a match, best of %d, run %d: %s\n%+v", format, entrants, seats, cup.BestOf, run, problem, cup.Matches)
			}
		}
	}
}

// playOut makes random things happen until the end, and says what went wrong.
func playOut(cup *Tournament, random *rand.Rand) string {
	rulings, ties, absences := 3, random.IntN(101), random.IntN(60)
	for steps := (1 + rulings) * len(cup.Matches) * (cup.BestOf + 1 + cup.Seats); cup.State != Done; steps-- {
		due := cup.Due()
		if steps < 0 || len(due) == 0 {
			return "it does not end"
		}
		playing := map[int]bool{}
		for _, match := range due {
			if len(cup.Lineup(match)) < 2 || len(cup.Lineup(match)) > cup.Seats || cup.Matches[match].Rounds > cup.BestOf {
				return "a match is due that cannot be played"
			}
			for _, seed := range cup.Lineup(match) {
				if playing[seed] || cup.Entrant(seed).Dropped {
					return "someone is due twice, or was dropped"
				}
				playing[seed] = true
			}
		}
		match := due[random.IntN(len(due))]
		lineup := cup.Lineup(match)
		random.Shuffle(len(lineup), func(i, j int) { lineup[i], lineup[j] = lineup[j], lineup[i] })
		switch roll := random.IntN(100); {
		case roll < 2:
			cup.Drop(1 + random.IntN(len(cup.Entrants)))
		case roll < 5 && rulings > 0:
			rulings--
			earlier := random.IntN(match + 1)
			if players := cup.Matches[earlier].Players; cup.Drawn(earlier) && len(players) > 0 {
				if seed := players[random.IntN(len(players))].Seed; !cup.Entrant(seed).Dropped {
					cup.Rule(earlier, seed)
				}
			}
		case roll < 8 && len(cup.Matches) < 300 || roll == 8 && random.IntN(20) == 0:
			if !restart(cup) {
				return "a restart changed it"
			}
			steps++
		case random.IntN(100) < absences:
			cup.Forfeit(map[int][]int{match: lineup[:1+random.IntN(len(lineup))]})
		default:
			places := map[int]int{}
			for i, seed := range lineup {
				places[seed] = i + 1
				if i > 0 && random.IntN(100) < ties {
					places[seed] = places[lineup[i-1]]
				}
			}
			cup.Record(match, places)
		}
	}
	firsts := slices.DeleteFunc(cup.Standings(), func(s Standing) bool { return s.Place > 1 })
	if len(firsts) != 1 || firsts[0].Seed != cup.Winner() || cup.Entrant(cup.Winner()).Dropped {
		return "there is not one winner"
	}
	return ""
}

// restart passes the matches through their stored form, and reports whether all came back.
func restart(cup *Tournament) bool {
	before := cup.Matches
	stored, err := json.Marshal(before)
	cup.Matches = nil
	return err == nil && json.Unmarshal(stored, &cup.Matches) == nil && reflect.DeepEqual(before, cup.Matches)
}
