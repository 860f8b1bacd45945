package results

import (
	"encoding/json"
	"testing"
)

func FuzzAnyLogThatIsReadCanBeReported(f *testing.F) {
	plan, _ := json.Marshal(Plan{Rounds: 2, Entrants: []Entrant{{Name: "a"}, {Name: "b"}}})
	for _, rounds := range []string{
		`{"round":1,"players":["a","b"],"winner":"a"}` + "\n" + `{"round":1,"players":["a","b"]}` + "\n" + `{"round":2,"pla`,
		`{"round":2,"players":["a","c"],"winner":"a"}`, `{"round":3,"players":["a","b"]}`, "\x00\x00",
	} {
		f.Add(string(plan) + "\n" + rounds)
	}
	f.Fuzz(func(t *testing.T, file string) {
		plan, matches, err := parseLog([]byte(file))
		if err != nil {
			return
		}
		r := NewReport(plan, matches, "")
		if r.Rounds > max(plan.Total(), 0) || r.Table() == "" || r.MatchesCSV() == "" {
			t.Errorf("got %+v", r)
		}
	})
}
