package hud

import (
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/sim"
)

// ChallengePlace is that of the key that challenges someone in the results.
const ChallengePlace = "p"

// Rivals returns the names of the people in a frame's results whom a seat's viewer is offered to challenge.
func Rivals(frame *room.Frame, seat sim.Seat) (names []string) {
	if frame == nil || frame.Result == nil || frame.Room.Tournament != "" || room.IsChallengeName(frame.Room.Name) {
		return nil
	}
	for _, s := range frame.Result.Standings {
		if !s.Bot && s.ID != frame.Players[seat].ID && s.Name != plaintext.DeletedName && len(names) < resultRows {
			names = append(names, s.Name)
		}
	}
	return names
}
