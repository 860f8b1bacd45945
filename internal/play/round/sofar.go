package round

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/ghost"
)

// ResultSoFar is the result that the round would have if it were cut short now. The
// round goes on as it was.
func (r *Round) ResultSoFar(started, ended time.Time, name func(Standing) string) *Result {
	ending := *r
	ending.ending, ending.tally.entries = cutShort, nil
	for _, e := range r.tally.entries {
		copied := *e
		copied.track = ghost.Recorder{} // a room's log would repeat it in every entry
		ending.tally.entries = append(ending.tally.entries, &copied)
	}
	return ending.Result(started, ended, name)
}
