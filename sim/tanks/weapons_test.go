package tanks

import (
	"slices"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

func (r *round) armed(w *weapon) *round {
	r.tanks[1].arm(w)
	return r
}

func (r *round) entities(kind string) []sim.Entity {
	return slices.DeleteFunc(r.scene().Entities, func(e sim.Entity) bool { return e.Kind != kind })
}

func (r *round) told(text string) bool {
	return slices.ContainsFunc(r.scene().Events, func(e sim.Event) bool { return e.Text == text })
}

// untilKill returns no kill if five seconds bring none.
func (r *round) untilKill(input sim.Input) sim.Kill {
	for range 5 * second {
		if len(r.hold(1, input).kills) > 0 {
			return r.kills[0]
		}
	}
	return sim.Kill{}
}

func TestABoostGoesFurtherOnceInACooldown(t *testing.T) {
	gain := func(ticks int) int {
		plain := staged(ffa, vector{2, 10}).hold(ticks, sim.Input{Move: east})
		return (staged(ffa, vector{2, 10}).hold(ticks, sim.Input{Move: east, Buttons: boostButton}).tanks[1].at.x - plain.tanks[1].at.x) / pixel
	}
	if first, later := gain(second), gain(boostCooldown); first < 5 || later != first {
		t.Errorf("it gains %d pixels in a second, and %d by the end of the cooldown", first, later)
	}
}

func TestABeamWarnsAndThenPiercesAllButWalls(t *testing.T) {
	r := staged(ffa, vector{4, 10}, vector{16, 10}, vector{24, 10}, vector{36, 10}).armed(&beamGun)
	r.build(5, '3')
	r.build(15, wallTile)
	r.hold(1, shootEast).hold(beamGun.warning-1, sim.Input{Aim: sim.Direction{Y: 1}})
	if beams := r.entities(beamKind); len(beams) != 1 || beams[0].Timer != 1 || beams[0].Aim != 0 || r.tanks[2].health != maxHealth {
		t.Fatalf("the warning is %+v, and the health in it %d", beams, r.tanks[2].health)
	}
	r.play(beamGlow)
	if got := [...]int{r.tanks[2].health, r.tanks[3].health, r.tanks[4].health}; got != [...]int{1, 1, maxHealth} {
		t.Errorf("health along the beam is %v", got)
	}
	if got := r.Figures(1); !slices.Equal(got, []sim.Figure{{Name: "accuracy", Value: "100%"}}) {
		t.Errorf("figures %v", got)
	}
}

func TestABeamIsAnsweredByABoostOrAKill(t *testing.T) {
	r := staged(ffa, vector{4, 10}, vector{16, 10}).armed(&beamGun).hold(1, shootEast).hold(reaction, sim.Input{})
	r.inputs[2] = sim.Input{Move: sim.Direction{Y: 1}, Buttons: boostButton}
	if r.play(second).tanks[2].health != maxHealth {
		t.Error("a boost, after a person's reaction, did not get clear")
	}
	r = staged(ffa, vector{4, 10}, vector{16, 10}).armed(&beamGun).hold(1, shootEast)
	r.destroy(&r.tanks[1], 2)
	if r.hold(second, sim.Input{}).tanks[2].health != maxHealth {
		t.Error("a dead tank's beam fired")
	}
}

func TestAScatterShotIsForCloseRange(t *testing.T) {
	for distance, want := range map[int]int{4: 0, 10: maxHealth - 1, 17: maxHealth} {
		r := staged(ffa, vector{4, 10}, vector{4 + distance, 10}).armed(&scatterGun)
		if got := r.hold(1, shootEast).hold(second, sim.Input{}).tanks[2].health; got != want || r.tanks[1].shotsHit > 1 {
			t.Errorf("from %d pixels the health is %d, want %d; %d shots hit", distance, got, want, r.tanks[1].shotsHit)
		}
	}
}

func TestAMineWaitsForAnEnemyOrItsShell(t *testing.T) {
	mined := func() *round {
		r := staged(ffa, vector{20, 10}, vector{8, 10}).armed(&mineLayer).hold(2*reloadTime, shootEast)
		if len(r.mines) != 1 || r.tanks[1].ammo != mineLayer.ammo-1 || r.tanks[1].health != maxHealth {
			t.Fatalf("two shots from one place left %d mines, and %+v", len(r.mines), r.tanks[1].gun)
		}
		r.tanks[1].at.y += 10 * pixel
		return r
	}
	r := mined()
	r.inputs[2], r.tanks[2].health = sim.Input{Move: east}, mineBlast.damage
	if got := r.untilKill(sim.Input{}); got != (sim.Kill{Killer: 1, Victim: 2, Cause: sim.Cause{With: "mine"}}) {
		t.Errorf("driving over it gave %+v", got)
	}
	r = mined()
	r.inputs[2] = shootEast
	r.hold(second, sim.Input{})
	if len(r.mines) != 0 || r.tanks[2].health != maxHealth {
		t.Errorf("shooting it left %d mines, and health %d", len(r.mines), r.tanks[2].health)
	}
	r = mined()
	r.Leave(1)
	if len(r.mines) != 0 {
		t.Error("it outlived its player's seat")
	}
}

func TestAWeaponRunsOutButAutofireDoesNotWasteIt(t *testing.T) {
	r := staged(ffa, vector{4, 10})
	r.pickups = []pickup{{kind: weaponKind, at: r.tanks[1].at, turn: 1}}
	r.play(1)
	if r.scene().Scores[1].Meters[1] != (sim.Meter{Name: "scatter", Value: 5, Max: 5}) || !r.told("scatter") {
		t.Fatalf("took %+v", r.scene().Scores[1])
	}
	if got := r.hold(3*second, sim.Input{Buttons: sim.Fire}).tanks[1].ammo; got != scatterGun.ammo-1 {
		t.Errorf("autofire at nothing left %d shots, want all but the one that the press fired", got)
	}
	r.hold(8*second, shootEast)
	if r.tanks[1].weapon != &cannon {
		t.Error("aimed fire never used it up")
	}
}

func TestAHitSaysWhereFromAndAKillWhetherItBounced(t *testing.T) {
	r := staged(ffa, vector{38, 10}, vector{32, 10})
	r.tanks[2].health = 1
	if got := r.untilKill(shootEast); got.Cause != (sim.Cause{With: "shell", Bounced: true}) {
		t.Errorf("the kill is %+v", got)
	}
	events := r.scene().Events
	if len(events) != 2 || events[0].Kind != sim.Hit || events[0].From != 0 || events[0].By != 1 || events[1].Kind != sim.Explosion {
		t.Errorf("events %+v", events)
	}
	if events := r.hold(second, sim.Input{}).scene().Events; len(events) != 0 {
		t.Errorf("still listed: %+v", events)
	}
}

func TestAParkedTankLosesTheAssistUntilItIsHandled(t *testing.T) {
	r := staged(ffa, vector{4, 4}, vector{16, 12})
	r.tanks[2].shieldUntil = roundTicks
	r.hold(parkTime+second, sim.Input{Buttons: sim.Fire})
	if r.tanks[1].aim != 0 || r.scene().Scores[1].Status != "parked: drive or aim" {
		t.Errorf("aims at %d, with %+v", r.tanks[1].aim, r.scene().Scores[1])
	}
	if r.hold(5, sim.Input{Aim: east, Buttons: sim.Fire | sim.Assist}).tanks[1].aim == 0 {
		t.Error("an arrow did not bring it back")
	}
}

func TestLagTurnsAShotToWhereItsTargetHasGone(t *testing.T) {
	shotWith := func(lag uint8) shell {
		r := staged(ffa, vector{4, 10}, vector{20, 3})
		r.inputs[2] = sim.Input{Move: sim.Direction{Y: 1}}
		return r.hold(22, sim.Input{Aim: east}).hold(1, sim.Input{Aim: east, Buttons: sim.Fire, Lag: lag}).shells[0]
	}
	none, most := shotWith(0), shotWith(uint8(mostLag))
	// Four ticks at top speed, seen from 16 pixels, are 5 degrees.
	if degrees := angleOf(most.velocity) * 360 / fullTurn; none.velocity.y != 0 || degrees < 4 || degrees > 5 {
		t.Errorf("with no lag it flies %v, and with most it turns %d degrees", none.velocity, degrees)
	}
	if shotWith(255).velocity != most.velocity || !most.at.within(pixel/4, none.at) {
		t.Error("lag beyond the limit counted, or lag gave a head start")
	}
}
