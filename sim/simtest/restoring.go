package simtest

import (
	"fmt"

	"github.com/hovershell/hovershell/sim"
)

// checkRestoring has the first seat leave and return from time to time, in a game
// that is a [sim.Restorer].
func checkRestoring(game sim.Game, settings sim.Settings) (err error) {
	defer catchPanic(&err)
	t := &table{Match: game.New(settings)}
	restorer, ok := t.Match.(sim.Restorer)
	if !ok || settings.Mode.Closed {
		return nil
	}
	for seat := range game.Seats {
		t.toggle([]sim.Seat{sim.Seat(seat + 1)})
	}
	for n := 1; n <= 400 && !t.Over(); n++ {
		var inputs sim.BySeat[sim.Input]
		for seat := range game.Seats {
			inputs[seat+1] = t.Bot(sim.Seat(seat+1), sim.Insane)
		}
		t.step(inputs)
		if n%20 != 0 {
			continue
		}
		before, restore := t.look().Scores[1], restorer.Save(1)
		t.Leave(1)
		restore(1)
		if after := t.look().Scores[1]; after.Points != before.Points || after.Health > before.Health || after.Alive && !before.Alive {
			return fmt.Errorf("after %d steps, a player left with %+v and came back with %+v: restore must keep their points, and heal nothing", n, before, after)
		}
	}
	return nil
}
