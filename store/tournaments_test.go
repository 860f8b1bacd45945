package store

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// cup stores a knockout that has started, of which the first player is the organiser.
func (f *fixture) cup(players ...Party) *bracket.Tournament {
	now := time.Now()
	t := &bracket.Tournament{
		Plan:      bracket.Plan{Name: "cup", Format: bracket.Knockout, BestOf: 1, Options: spec.Options{Game: "tanks", Mode: "ffa", Seats: 2, RoundTime: time.Minute}},
		Organiser: bracket.Account{ID: players[0].ID}, Created: now, Changed: now,
	}
	check(f.t, f.AddTournament(f.t.Context(), t))
	for i, p := range players {
		t.Entrants = append(t.Entrants, bracket.Entrant{Number: i + 1, Account: bracket.Account{ID: p.ID}})
	}
	t.Start(nil)
	f.save(t, nil)
	return t
}

func (f *fixture) save(t *bracket.Tournament, result *round.Result) {
	t.Version++
	check(f.t, f.SaveTournament(t, result, nil))
}

// win has the first seed of a match beat the second.
func (f *fixture) win(t *bracket.Tournament, match int) {
	result := &round.Result{
		ID: int64(match + 1), Room: spec.Room{Name: "cup.1", Options: t.Options, Tournament: t.Name}, Finished: true, Started: time.Now(), Ended: time.Now(),
	}
	places := map[int]int{}
	for i, seed := range t.Lineup(match) {
		places[seed] = i + 1
		result.Standings = append(result.Standings, round.Standing{Player: round.Player{ID: t.Entrant(seed).ID}, Place: i + 1, Won: i == 0})
	}
	t.Record(match, places)
	f.save(t, result)
}

func TestATournamentComesBackAndIsInTheViews(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	cup := f.cup(f.person("ada"), f.person("bob"), f.person("cy"))
	f.win(cup, 1)
	stored, err := f.UnfinishedTournaments(t.Context())
	check(t, err)
	if len(stored) != 1 || !reflect.DeepEqual(stored[0].Matches, cup.Matches) || stored[0].RoundTime != time.Minute || stored[0].Entrant(3).Name != "cy" {
		t.Errorf("it came back as %+v", stored)
	}
	f.win(cup, 2)
	f.expect(`SELECT tournament, state, name, seed, place, wins, losses FROM tournament_results ORDER BY place`,
		"cup|done|ada|1|1|1|0", "cup|done|bob|2|2|1|1", "cup|done|cy|3|3|0|1")
	f.expect(`SELECT number, stage, room, decision, name, score, won FROM tournament_matches ORDER BY number, seed`,
		"1|1|cup.1|bye|ada|0|1", "2|1|cup.2|played|bob|1|1", "2|1|cup.2|played|cy|0|0", "3|2|cup.3|played|ada|1|1", "3|2|cup.3|played|bob|0|0")
	f.expect(`SELECT tournament, count(*) FROM match_results`, "cup|4")
}

func TestATournamentWaitsOutAnOutageAndNoSaveUndoesALaterOne(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	cup := f.cup(f.person("ada"), f.person("bob"))
	earlier := cup.Clone()
	unlock := f.lock()
	f.win(cup, 0)
	unlock()
	f.settle()
	check(t, f.SaveTournament(earlier, nil, nil))
	f.expect(`SELECT state, (SELECT count(*) FROM matches) FROM tournaments`, "done|1")
}

func TestATournamentFollowsMergesAndDeletions(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ada, bob, cy, di, ed := f.person("ada"), f.person("bob"), f.person("cy"), f.person("di"), f.person("ed")
	cup := f.cup(ada, bob, cy, di)
	check(t, f.Merge(t.Context(), ada.ID, ed.ID))
	check(t, f.Merge(t.Context(), bob.ID, cy.ID))
	check(t, f.Delete(t.Context(), di.ID))
	f.save(cup, nil) // by a director who does not know yet
	holders, err := f.TournamentAccounts(t.Context(), cup)
	check(t, err)
	cup.Follow(holders)
	f.save(cup, nil)
	f.expect(`SELECT name, dropped FROM tournament_results ORDER BY seed`, "ed|0", "|1", "cy|0", "|1")

	data, err := f.Export(t.Context(), ed.ID)
	check(t, err)
	var exported struct{ Tournaments json.RawMessage }
	check(t, json.Unmarshal(data, &exported))
	if got := strings.Join(strings.Fields(string(exported.Tournaments)), ""); !strings.Contains(got, `"organised":1,"entered":1`) {
		t.Errorf("the export has %s", got)
	}
}

func TestOnlyAFinishedTournamentIsPruned(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ada, bob := f.person("ada"), f.person("bob")
	for _, finished := range []bool{true, false} {
		cup := f.cup(ada, bob)
		cup.Changed = time.Now().Add(-48 * time.Hour)
		if finished {
			cup.Cancel()
		}
		f.save(cup, nil)
	}
	_, err := f.admin.Exec(`UPDATE players SET last_seen = 1`)
	check(t, err)
	check(t, f.Prune(t.Context(), 24*time.Hour))
	f.expect(`SELECT state, name FROM tournament_results ORDER BY seed`, "running|ada", "running|bob")
}
