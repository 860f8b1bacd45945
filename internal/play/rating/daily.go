package rating

import (
	"fmt"

	"github.com/hovershell/hovershell/internal/play/round"
)

// A Placing is what a round of a daily mode means for a player's place on the day's board.
type Placing struct {
	// Barred says why the run cannot count, if it cannot.
	Barred Bar `json:"barred,omitzero"`
	// Counts means that the store will fill in the rest.
	Counts bool `json:"counts,omitzero"`
	// Rank is that of their best run, or the one that this run would have had. It is zero until known.
	Rank     int  `json:"rank,omitzero"`
	Players  int  `json:"players,omitzero"`
	Best     int  `json:"best,omitzero"`
	Improved bool `json:"improved,omitzero"`
}

// A Bar keeps a run off the board.
type Bar int

// The bars.
const (
	OtherOptions Bar = iota + 1
	NoPoints
	NoAccount
)

func placingOf(result *round.Result, s round.Standing) Placing {
	switch {
	case !result.Daily:
		return Placing{}
	case result.Day == 0:
		return Placing{Barred: OtherOptions}
	case s.Points <= 0:
		return Placing{Barred: NoPoints}
	case s.ID <= 0:
		return Placing{Barred: NoAccount}
	}
	return Placing{Counts: true}
}

// Explain tells the player how the run ranks. It is empty outside a daily mode.
func (p Placing) Explain() string {
	switch {
	case p.Barred == OtherOptions:
		return "Not on the daily board: another map, or more time."
	case p.Best > 0 && p.Improved:
		return fmt.Sprintf("Your best today! Daily board: #%d of %d.", p.Rank, p.Players)
	case p.Best > 0:
		return fmt.Sprintf("Your best today is %d. Daily board: #%d of %d.", p.Best, p.Rank, p.Players)
	case p.Barred == NoPoints:
		return "Score a point to get on the daily board."
	case p.Barred == NoAccount && p.Rank > 0:
		return fmt.Sprintf("With a name, you would be #%d on the daily board.", p.Rank)
	case p.Barred == NoAccount:
		return "A guest is not on the daily board."
	case p.Counts:
		return "Your run goes on the daily board once it is saved."
	}
	return ""
}
