package room

import (
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/sim"
)

// A Kill is a death, as it should be stored.
type Kill struct {
	// Match and Seq identify the kill.
	Match  int64     `json:"match,omitzero"`
	Seq    int       `json:"seq,omitzero"`
	Time   time.Time `json:"time,omitzero"`
	Game   string    `json:"game,omitzero"`
	Listed bool      `json:"listed,omitzero"`
	// Killer is nil if nobody gets the kill.
	Killer *Person   `json:"killer,omitzero"`
	Victim Person    `json:"victim,omitzero"`
	Cause  sim.Cause `json:"cause,omitzero"`
}

// Anonymous returns a copy that has no account's name, and can be stored like the original.
func (k Kill) Anonymous() Kill { return k.WithNames(spec.Anonymous) }

// WithNames returns a copy in which both are called as name says.
func (k Kill) WithNames(name spec.Namer) Kill {
	k.Victim.Name = name(k.Victim.ID, k.Victim.Name)
	if k.Killer != nil {
		k.Killer = new(*k.Killer)
		k.Killer.Name = name(k.Killer.ID, k.Killer.Name)
	}
	return k
}

// A Result is a round that has ended, as it should be stored. A round that only
// built-in bots played gives no result, and no kills.
type Result struct {
	// Round is the value that the room's frames carry too.
	Round *round.Result
	// Recording is nil unless the round has a Replay.
	Recording *recording.Recording
	// ShowRatings puts the rating changes on the room's screens. Any goroutine
	// may call it, at any time.
	ShowRatings func([]rating.Stake)
}

// A Report is a kill or a result.
type Report struct {
	Kill   *Kill
	Result *Result
}

// Match is the ID of the report's round.
func (r Report) Match() int64 {
	if r.Kill != nil {
		return r.Kill.Match
	}
	return r.Result.Round.ID
}

// CountResults leaves out the kills.
func CountResults(reports []Report) (n int) {
	for _, r := range reports {
		if r.Result != nil {
			n++
		}
	}
	return n
}

// A Recorder passes reports on to be stored, one at a time.
type Recorder struct {
	// OnKill and OnResult may be nil. They must not block, or call the rooms.
	OnKill   func(Kill)
	OnResult func(Result)

	mu sync.Mutex
}

// Record may be given a report again, after a fault.
func (r *Recorder) Record(reports ...Report) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, report := range reports {
		switch {
		case report.Kill != nil && r.OnKill != nil:
			r.OnKill(*report.Kill)
		case report.Result != nil && r.OnResult != nil:
			r.OnResult(*report.Result)
		}
	}
}
