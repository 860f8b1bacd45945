package rating

import (
	"math"
	"slices"
	"time"
)

const (
	// First is the rating of someone who has none.
	First = 1000
	// RepeatWindow is how long a win halves the worth of the next over the same rival.
	RepeatWindow = 24 * time.Hour

	maxSwing = 32 // Elo's K: the most that one round moves a rating
	// An account is new for so many rated rounds, and beating it gains this share.
	newForRounds, newShare = 5, 0.25
)

// A Record is a player's past in one game.
type Record struct {
	Rating      int
	RatedRounds int
	// RecentWins counts those within [RepeatWindow], by the rival's index.
	RecentWins map[int]int
}

// Settle returns the stakes with their changes: the mean of each player's duels,
// by Elo's formula. There is a record for each stake.
func Settle(stakes []Stake, records []Record) []Stake {
	stakes = slices.Clone(stakes)
	for i := range stakes {
		stake, own := &stakes[i], records[i]
		surprise := 0.0
		for _, d := range stake.Duels {
			rival := records[d.Rival]
			expected := 1 / (1 + math.Pow(10, float64(rival.Rating-own.Rating)/400))
			gain, worth := float64(d.Outcome+1)/2-expected, 1.0
			switch d.Outcome {
			case Won:
				worth = math.Exp2(-float64(own.RecentWins[d.Rival]))
			case Lost:
				worth = math.Exp2(-float64(rival.RecentWins[i]))
			}
			if gain > 0 && rival.RatedRounds < newForRounds {
				worth *= newShare
			}
			surprise += worth * gain
			stake.Reduced = stake.Reduced || worth < 1
		}
		stake.Settled = true
		if len(stake.Duels) > 0 {
			stake.Change = int(math.Round(maxSwing * surprise / float64(len(stake.Duels))))
		}
	}
	return stakes
}
