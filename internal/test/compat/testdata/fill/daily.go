package main

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/hovershell/hovershell/store"
)

// A run that scores takes too long to play, so one is written to the daily board.
func init() {
	later = func(s *store.Store, player int64) {
		now := time.Now()
		record(s.RecordResult, fmt.Sprintf(`{
			"ID": 100, "Room": {"Game": "tanks", "Mode": "survival"}, "Map": "quarry", "Started": %[1]q, "Ended": %[1]q,
			"Finished": true, "Cooperative": true, "Daily": true, "Day": %d,
			"Standings": [{"ID": %d, "Points": 40, "Place": 1, "Figures": [{"Name": "wave", "Value": "7"}]}]}`,
			now.Format(time.RFC3339), now.Unix()/86400, player))
	}
}

// record infers the type of a result, which is internal to the release.
func record[Result, Callback any](save func(*Result, Callback), text string) {
	var (
		result Result
		none   Callback
	)
	check(json.Unmarshal([]byte(text), &result))
	save(&result, none)
}
