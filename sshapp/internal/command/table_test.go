package command

import (
	"testing"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestEveryCommandHasACost(t *testing.T) {
	for _, c := range all([]sim.Game{tanks.Game()}) {
		if c.cost == nil {
			t.Errorf("%s has no row in the table of limits", c.name)
		}
	}
}
