package rating

import "github.com/hovershell/hovershell/internal/play/round"

// Meetings returns each standing's duels with other accounts, as they would be if the round were rated.
func Meetings(result *round.Result) [][]Duel {
	rated := *result
	rated.Room.Rated = true
	duels := make([][]Duel, len(result.Standings))
	for i, stake := range Judge(&rated) {
		duels[i] = stake.Duels
	}
	return duels
}
