package rating

import (
	"cmp"

	"github.com/hovershell/hovershell/internal/play/progress"
	"github.com/hovershell/hovershell/internal/play/round"
)

// A Stake is what a round means for one player's rating.
type Stake struct {
	// Unrated is empty if the player has any duels.
	Unrated Reason  `json:"unrated,omitzero"`
	Duels   []Duel  `json:"duels,omitzero"`
	Daily   Placing `json:"daily,omitzero"`

	// Settled is set by [Settle], with the rest.
	Settled bool `json:"settled,omitzero"`
	Change  int  `json:"change,omitzero"`
	// Reduced means that a duel counted for less than usual.
	Reduced bool `json:"reduced,omitzero"`
	// Gains are a person's, once the result is stored, whether or not it is rated.
	Gains *progress.Gains `json:"gains,omitzero"`
}

// A Duel compares a player with one rival.
type Duel struct {
	// Rival is an index of the result's standings.
	Rival   int     `json:"rival,omitzero"`
	Outcome Outcome `json:"outcome,omitzero"`
}

// An Outcome is how a duel went.
type Outcome int

// The outcomes.
const (
	Lost Outcome = iota - 1
	Tied
	Won
)

// Judge is the rule for who is rated. It returns a stake for each standing.
func Judge(result *round.Result) []Stake {
	stakes := make([]Stake, len(result.Standings))
	var eligible []int
	for i, s := range result.Standings {
		stakes[i].Daily = placingOf(result, s)
		switch {
		case s.Player == round.BuiltIn:
			stakes[i].Unrated = BuiltIn
		case result.Cooperative:
			stakes[i].Unrated = Cooperative
		case result.Room.Tournament != "" && !result.Room.Rated:
			stakes[i].Unrated = Friendly
		case !result.Room.Listed && !result.Room.Rated:
			stakes[i].Unrated = Private
		case !result.Room.Rated:
			stakes[i].Unrated = Custom
		case s.ID <= 0:
			stakes[i].Unrated = Guest
		case s.Arrived > result.FullTime/2:
			stakes[i].Unrated = Late
		default:
			eligible = append(eligible, i)
		}
	}
	for _, i := range eligible {
		stake, s := &stakes[i], result.Standings[i]
		for _, rival := range eligible {
			if outcome, compared := duel(s, result.Standings[rival], result.Finished); compared {
				stake.Duels = append(stake.Duels, Duel{rival, outcome})
			}
		}
		switch {
		case len(stake.Duels) > 0 && result.HeadStart:
			stake.Unrated, stake.Duels = HeadStart, nil
		case len(stake.Duels) > 0:
		case s.Left && !s.Forfeits():
			stake.Unrated = LeftEarly
		case !s.Left && !result.Finished:
			stake.Unrated = CutShort
		default:
			stake.Unrated = NoRival
		}
	}
	return stakes
}

// duel compares two accounts, if they are rivals: both people or both bots, on
// different sides. The first to leave decides it, whatever happens afterwards.
func duel(a, b round.Standing, finished bool) (outcome Outcome, compared bool) {
	switch {
	case a.ID == b.ID || a.Bot != b.Bot || round.Teammates(a, b):
		return Tied, false
	case leftBefore(a, b):
		return Lost, a.Forfeits() && b.Arrived < a.LeftAt
	case leftBefore(b, a):
		return Won, b.Forfeits() && a.Arrived < b.LeftAt
	case a.Left:
		return Tied, a.Forfeits() && b.Forfeits()
	case a.Won != b.Won && a.Won:
		return Won, true
	case a.Won != b.Won:
		return Lost, true
	}
	return Outcome(cmp.Compare(b.Place, a.Place)), finished
}

func leftBefore(a, b round.Standing) bool { return a.Left && (!b.Left || a.LeftAt < b.LeftAt) }
