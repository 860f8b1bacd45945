package simtest

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

// Secrets checks that what is hidden in one seat changes nothing that another
// seat or a spectator is sent. Only the game knows what that is, so it supplies
// change, which alters one seat's secrets and nothing else: it might swap a card
// in their hand with one that was not dealt. Bots play on from there.
func Secrets(t *testing.T, game sim.Game, change func(match sim.Match, seat sim.Seat)) {
	t.Helper()
	for i, settings := range everySetting(game) {
		settings.Seed = uint64(i)
		if err := checkSecrets(game, settings, change); err != nil {
			t.Errorf("mode %s, map %q, seed %d: %v", settings.Mode.Name, settings.Map.Name, settings.Seed, err)
		}
	}
}

func checkSecrets(game sim.Game, settings sim.Settings, change func(sim.Match, sim.Seat)) (err error) {
	defer catchPanic(&err)
	t, levels := seatBots(game, settings)
	noticed := false
	for n := range 400 {
		before := t.sights()
		for owner := sim.Seat(1); int(owner) <= game.Seats; owner++ {
			change(t.Match, owner)
			after := t.sights()
			for viewer := range sim.Seat(len(after)) {
				part := before[viewer].differs(after[viewer])
				if part != "" && viewer != owner {
					return fmt.Errorf("after %d steps, a secret of seat %d changed the %s of %s: show it only in PaintFor or Ask, for that seat",
						n, owner, part, viewerName(viewer))
				}
				noticed = noticed || part != ""
			}
			before = after
		}
		if n > 0 && t.Over() {
			break
		}
		if err := t.playBots(levels); err != nil {
			return err
		}
	}
	if !noticed {
		return errors.New("the change never showed in its own seat's PaintFor or Ask, so nothing was checked")
	}
	return nil
}
