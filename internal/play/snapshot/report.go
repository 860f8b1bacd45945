package snapshot

import (
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/replay/recording"
)

// A Report is a [room.Report] as it is written down, in a log or on its way to be stored.
type Report struct {
	Kill   *room.Kill `json:"kill,omitempty"`
	Result *Result    `json:"result,omitempty"`
	// Sealed is set by [Report.Seal].
	Sealed []byte `json:"sealed,omitempty"`
}

// A Result has no recording, which is too large.
type Result struct {
	Round *round.Result `json:"round"`
	// Accounts are those of the recording's players, which its file leaves out.
	Accounts []int64 `json:"accounts,omitempty"`
}

// NewReport writes one down.
func NewReport(report room.Report) Report {
	if report.Result == nil {
		return Report{Kill: report.Kill}
	}
	result := &Result{Round: report.Result.Round}
	if recorded := report.Result.Recording; recorded != nil {
		for _, p := range recorded.Players {
			result.Accounts = append(result.Accounts, p.Account)
		}
	}
	return Report{Result: result}
}

// Restore is the reverse of [NewReport]. With a nil recording, the round has no replay.
// Its ratings reach the screens through publish.
func (r Report) Restore(recorded *recording.Recording, publish func(room.HubEvent)) room.Report {
	if r.Result == nil {
		return room.Report{Kill: r.Kill}
	}
	played := *r.Result.Round
	if recorded == nil {
		played.Replay = ""
	} else {
		for i := range min(len(r.Result.Accounts), len(recorded.Players)) {
			recorded.Players[i].Account = r.Result.Accounts[i]
		}
		names := spec.Names{}
		played.WithNames(names.Hide)
		recorded = recorded.WithNames(names.Show)
	}
	return room.Report{Result: &room.Result{Round: &played, Recording: recorded, ShowRatings: func(stakes []rating.Stake) {
		publish(room.HubEvent{Rated: &room.Ratings{Match: played.ID, Stakes: stakes}})
	}}}
}

// Match is the ID of a sound report's round.
func (r Report) Match() int64 {
	if r.Kill != nil {
		return r.Kill.Match
	}
	return r.Result.Round.ID
}

// Sound reports whether one that was read is a kill or a result.
func (r Report) Sound() bool {
	return r.Kill != nil && r.Result == nil || r.Result != nil && r.Result.Round != nil && r.Kill == nil
}
