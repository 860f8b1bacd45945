package tanks

import (
	"testing"

	"github.com/hovershell/hovershell/sim"
)

func (r *round) stepOut(seat sim.Seat) func(sim.Seat) {
	restore := r.Save(seat)
	r.Leave(seat)
	return restore
}

func TestAReturningTankIsWhereAndAsHurtAsItWas(t *testing.T) {
	r := staged(ffa, vector{4, 10}, vector{12, 10})
	r.tanks[2].points = 9
	before := r.hold(reloadTime, shootEast).scene().Scores[2]
	restore := r.stepOut(2)
	r.hold(5*second, sim.Input{})
	restore(4)
	if after := r.play(1).scene().Scores[4]; after != before || after.Health != maxHealth-1 || after.Status != "" {
		t.Errorf("left as %+v, and came back as %+v", before, after)
	}
}

func TestLeavingDodgesNoShell(t *testing.T) {
	for _, shooterStays := range []bool{true, false} {
		r := staged(ffa, vector{4, 10}, vector{30, 10})
		r.tanks[2].health = 1
		restore := r.hold(2, shootEast).stepOut(2)
		r.hold(5*second, sim.Input{})
		if !shooterStays {
			r.Leave(1)
			r.Join(1)
		}
		restore(2)
		if s := r.play(1).scene().Scores; (r.deaths[2] == 1) != shooterStays || s[1].Points != r.deaths[2] {
			t.Errorf("the shooter stays: %v; scores %+v, deaths %v", shooterStays, s[1:3], r.deaths)
		}
	}
}
