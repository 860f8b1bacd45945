package duel

import (
	"math"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
)

// An estimate works out how long the rest of a duel will take, from the rounds that this run has played.
type estimate struct {
	jobs int
	// took adds up the rounds, of which some were whole: nobody forfeited them.
	took          time.Duration
	rounds, whole int
	// promised is when the duel would end, counted from its start, by the last news.
	promised time.Duration
}

func (e *estimate) add(took time.Duration, whole bool) {
	e.took, e.rounds = e.took+took, e.rounds+1
	if whole {
		e.whole++
	}
}

// left is zero until a round has been played to its end.
func (e *estimate) left(rounds int) time.Duration {
	if e.whole == 0 {
		return 0
	}
	return e.took / time.Duration(e.rounds) * time.Duration((rounds+e.jobs-1)/e.jobs)
}

// news returns a line once each job has played a round, and again when that proves far out.
func (e *estimate) news(elapsed time.Duration, rounds int) string {
	left := e.left(rounds)
	if left == 0 || e.whole < e.jobs && elapsed < 10*time.Second {
		return ""
	}
	first, end := e.promised == 0, elapsed+left
	if !first && (end-e.promised).Abs() < max(e.promised/3, time.Minute) {
		return ""
	}
	e.promised = end
	if first {
		return "It will take about " + roughly(left) + "."
	}
	return "It now looks like about " + roughly(left) + " more."
}

func roughly(length time.Duration) string {
	switch {
	case length < 90*time.Second:
		return spec.Count(int(math.Ceil(length.Seconds())), "second")
	case length < 150*time.Minute:
		return spec.Count(int(math.Round(length.Minutes())), "minute")
	}
	return spec.Count(int(math.Round(length.Hours())), "hour")
}
