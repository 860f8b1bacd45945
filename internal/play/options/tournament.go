package options

import (
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// KeepTime carries a round length that was chosen over a change of game, since an organiser
// chooses it for the evening. Both options are complete.
func KeepTime(before, after spec.Options, games []sim.Game) spec.Options {
	if _, game := Form(before, games); after.Game != before.Game && before.RoundTime != before.Usual(game).RoundTime {
		after.RoundTime = before.RoundTime
	}
	return after
}
