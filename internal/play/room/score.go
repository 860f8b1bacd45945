package room

import (
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/plaintext"
)

// AddToScore counts a finished round in a named room's running score.
func AddToScore(kept *spec.Kept, result *round.Result) {
	for _, s := range result.Standings {
		if s.Player != round.BuiltIn && s.Name != plaintext.DeletedName {
			total := spec.Total{Someone: spec.Someone{ID: s.ID, Name: s.Name}, Bot: s.Bot, Rounds: 1, Points: s.Points, Kills: s.Kills, Deaths: s.Deaths}
			if s.Won {
				total.Wins = 1
			}
			kept.Add(total)
		}
	}
	kept.Rounds++
}
