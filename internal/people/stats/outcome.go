package stats

import (
	"fmt"

	"github.com/hovershell/hovershell/store"
)

// Outcome says in a word or three how a match went for a player.
func Outcome(match store.RecentMatch) string {
	switch {
	case match.Left:
		return "left"
	case match.Won:
		return "won"
	case match.Draw:
		return "draw"
	case match.CutShort:
		return "stopped"
	case match.Cooperative:
		return "played"
	case match.Team != 0 && match.Place > 1:
		return "lost"
	}
	return fmt.Sprintf("%d of %d", match.Place, match.Players)
}

// RatingChange is empty for a match that was not rated for the player.
func RatingChange(match store.RecentMatch) string {
	if !match.Rated {
		return ""
	}
	return fmt.Sprintf("%+d", match.RatingChange)
}
