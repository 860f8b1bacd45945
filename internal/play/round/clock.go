package round

import (
	"cmp"
	"time"
)

// These bound a journal, and end a round as if its time were up.
const (
	// longestUntimed is for a round with no clock, and mostUntimedPlay for the
	// part of it in which the match does not stand still.
	longestUntimed  = 24 * time.Hour
	mostUntimedPlay = time.Hour
	mostAnswers     = 20_000
)

func (r *Round) ticks(d time.Duration) int {
	return int(d * time.Duration(r.game.TickRate) / time.Second)
}

// TicksLeft is the most ticks still to come.
func (r *Round) TicksLeft() int {
	return max(0, r.ticks(cmp.Or(r.journal.Room.RoundTime, longestUntimed))-r.journal.Ticks)
}

func (r *Round) outOfTime() bool {
	return r.TicksLeft() == 0 || len(r.journal.Answers) >= mostAnswers ||
		r.journal.Room.RoundTime == 0 && r.journal.Ticks-r.waited >= r.ticks(mostUntimedPlay)
}
