package round

import "time"

// ResultSoFar is the result that the round would have if it were cut short now. The
// round goes on as it was.
func (r *Round) ResultSoFar(started, ended time.Time, name func(Standing) string) *Result {
	ending := *r
	ending.ending, ending.tally.entries = cutShort, nil
	for _, e := range r.tally.entries {
		ending.tally.entries = append(ending.tally.entries, new(*e))
	}
	return ending.Result(started, ended, name)
}
