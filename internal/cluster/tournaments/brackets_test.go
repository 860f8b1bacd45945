package tournaments

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/tournament"
)

func TestTheLargestLeagueTravelsAsItsChangesAndIsNeverTorn(t *testing.T) {
	league := &bracket.Tournament{ID: 5, Plan: bracket.Plan{Name: "cup", Format: bracket.League, BestOf: 1}}
	for id := range int64(bracket.MaxEntrants) {
		league.Entrants = append(league.Entrants, bracket.Entrant{Account: bracket.Account{ID: id + 1}})
	}
	league.Seats = 2
	league.Start(nil)
	list := map[wire.BracketKey]wire.BracketPart{}
	send := func(parts []wire.BracketPart, match int) {
		data, err := json.Marshal(parts[match])
		var part wire.BracketPart
		if err != nil || json.Unmarshal(data, &part) != nil || len(data) > 16<<10 {
			t.Fatalf("part %d has %d bytes: %v", match, len(data), err)
		}
		list[wire.BracketKey{Tournament: league.Name, Match: match}] = part
	}
	want := func(what string, whole bool) {
		t.Helper()
		live, joined := join(list, league.Name, 0)
		if joined != whole || joined && !reflect.DeepEqual(live.Matches, league.Matches) {
			t.Fatalf("%s: joined is %v, or the matches differ", what, joined)
		}
	}
	first := split(tournament.Live{Tournament: league.Clone(), Stamp: 100}, nil)
	for match := range first {
		want("before the last part", false)
		send(first, match)
	}
	want("with every part", true)

	league.Rule(0, league.Matches[0].Players[0].Seed)
	second := split(tournament.Live{Tournament: league.Clone(), Stamp: 200}, first)
	if reflect.DeepEqual(first[1], second[1]) || !reflect.DeepEqual(first[2:], second[2:]) {
		t.Fatal("one result did not change exactly its match")
	}
	send(second, 1)
	want("with the match but not the rest", false)
	send(second, 0)
	want("with both", true)
	if _, joined := join(list, league.Name, 200); joined {
		t.Error("a copy was joined twice")
	}
}
