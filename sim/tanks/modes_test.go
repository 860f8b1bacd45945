package tanks

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

// flagGame has blue in seat 1 with red's flag, and red in seat 2 out of the way.
func flagGame(t *testing.T) (r *round, blue, red *teamBase) {
	r = staged(ctf, vector{24, 20}, vector{24, 4})
	blue, red = r.rules.(*capture).teamBases(&r.tanks[1])
	r.tanks[1].at, r.tanks[1].shieldUntil = red.at, roundTicks
	r.play(1)
	if red.carrier != &r.tanks[1] || r.shielded(red.carrier) || !r.told("took the red flag") {
		t.Fatalf("the flag is not taken, or its carrier is shielded: %+v", r.scene().Events)
	}
	return r, blue, red
}

func TestACaptureNeedsYourOwnFlagAtHome(t *testing.T) {
	r, blue, red := flagGame(t)
	r.tanks[2].at = blue.at
	r.play(1)
	r.tanks[1].at, r.tanks[2].at = blue.at, red.at
	if sides := r.play(1).scene().Sides; sides[sim.Blue] != (sim.Side{Status: "flag taken"}) || sides[sim.Red] != sides[sim.Blue] {
		t.Fatalf("with both flags out, the sides are %+v", sides)
	}
	r.destroy(&r.tanks[2], 1)
	r.tanks[1].at = red.at
	r.play(2)
	if !blue.home() || !r.told("returned the blue flag") {
		t.Fatal("a touch did not return the dropped flag")
	}
	r.tanks[1].at = blue.at
	if s := r.play(1).scene(); s.Sides[sim.Blue].Points != 1 || s.Scores[1].Points != capturePoints || !red.home() || r.Figures(1)[0].Value != "1" {
		t.Errorf("after the capture: %+v, %+v", s.Sides, s.Scores[1])
	}
}

func TestLeavingDropsTheFlagWhichGoesHomeByItself(t *testing.T) {
	r, _, red := flagGame(t)
	r.tanks[1].at = vector{24 * pixel, 20 * pixel}
	restore := r.play(1).stepOut(1)
	r.play(flagReturnTime - 1)
	if !red.dropped() || red.flag == red.at {
		t.Fatal("the flag is not where it was left")
	}
	r.play(1)
	restore(1)
	r.play(1)
	if !red.home() || r.tanks[1].carrying || !r.told("The red flag is back") {
		t.Error("the flag did not go home, and stay there")
	}
}

func (r *round) untilWave(wave int) *survival {
	s := r.rules.(*survival)
	for s.wave < wave && !r.Over() {
		r.play(1)
	}
	return s
}

func TestWavesFollowFromTheSeedAlone(t *testing.T) {
	fourth := func(seed uint64, play player) []pendingDrone {
		settings := seeded(waves, 0)
		settings.Seed = seed
		invulnerable := func(m *match, seat sim.Seat) sim.Input {
			m.tanks[seat].health = maxHealth
			return play(m, seat)
		}
		return newRound(settings, invulnerable).untilWave(4).waiting
	}
	first := fourth(1, bot(sim.Insane))
	if len(first) == 0 || !reflect.DeepEqual(first, fourth(1, terminalPlayer(0))) || reflect.DeepEqual(first, fourth(2, bot(sim.Insane))) {
		t.Errorf("a seed should give one wave however it is played, and another seed another: %+v", first)
	}
}

func TestTheDeadAndLatecomersWaitForTheWaveToEnd(t *testing.T) {
	r := newRound(seeded(waves, 0), bot(sim.Insane))
	r.Join(2)
	r.untilWave(1)
	r.destroy(&r.tanks[2], sim.Nobody)
	r.Join(3)
	for !r.told("Wave 1 cleared") {
		if s := r.scene().Scores; s[2].Alive || s[3].Alive || s[3].Status != "back next wave" || r.Over() {
			t.Fatalf("during the wave: %+v", s[1:4])
		}
		r.play(1)
	}
	if s := r.play(1).scene(); !s.Scores[2].Alive || !s.Scores[3].Alive || s.Scores[1].Points == 0 || s.Sides[0].Points != s.Scores[1].Points {
		t.Errorf("after it: %+v, %+v", s.Scores[1:4], s.Sides[0])
	}
}

func TestSurvivalEndsWithTheLastPlayer(t *testing.T) {
	r := newRound(seeded(waves, 0)).play(10 * second)
	if r.Over() || len(r.fighters) != 0 {
		t.Fatal("it began with nobody in it")
	}
	for r.Join(1); !r.Over() && r.tick < roundTicks; {
		r.play(1)
	}
	if len(r.kills) != 1 || r.kills[0].Killer != sim.Nobody || r.kills[0].Cause.By == "" {
		t.Errorf("it ended with %+v", r.kills)
	}
}

// oddMaps are as a host might have drawn them before there were bases or weapons.
var oddMaps = map[string]string{
	"open":            openMap,
	"smallest":        ".......\n.S.S.S.\n.......\n.S.F.S.\n.......\n.S.S.S.\n.......\n",
	"tall":            "...\n" + strings.Repeat(".S.\n...\n", 9),
	"full of pickups": edited(8, 2, "R.R.R.R.F.F.F.F"),
	"bent": strings.Repeat(".", 25) + "\n" + strings.Repeat(".S.", 8) + ".\n" + strings.Repeat(".", 25) + "\n" +
		strings.Repeat("..."+strings.Repeat("#", 22)+"\n", 12),
	"half behind cover": edited(5, 1, strings.Repeat("3", 24)),
}

func TestAMapWithNoBasesOrWeaponsWorksInEveryMode(t *testing.T) {
	for name, text := range oddMaps {
		settings := sim.Settings{Mode: ctf, Map: sim.Map{Name: name, Text: text}}
		r := newRound(settings, bot(sim.Normal)).play(firstPickupTime - 1)
		if !slices.ContainsFunc(r.pickups, func(p pickup) bool { return p.kind == weaponKind && !r.blocks(p.at.x, p.at.y) }) {
			t.Errorf("%s has no weapon", name)
		}
		teamBases := &r.rules.(*capture).teams
		r.play(30 * second)
		if teamBases[0].captures == 0 || teamBases[0].at.within(3*pickupRadius, teamBases[1].at) {
			t.Errorf("%s: %d captures, between %v and %v", name, teamBases[0].captures, teamBases[0].at, teamBases[1].at)
		}
		settings.Mode = waves
		if r = newRound(settings, parkedTank(0)).play(120 * second); !r.Over() {
			t.Errorf("%s: the drones never reached a parked tank", name)
		}
	}
}

func TestBasesAndWeaponsLieAlikeForBothTeams(t *testing.T) {
	for seed, m := range Game().Maps {
		r := newRound(seeded(ctf, seed))
		teamBases, weapons := &r.rules.(*capture).teams, slices.DeleteFunc(r.pickups, func(p pickup) bool { return p.kind != weaponKind })
		if corner := r.centre().scaled(2, 1); teamBases[0].at.plus(teamBases[1].at) != corner || len(weapons) != 2 || weapons[0].at.plus(weapons[1].at) != corner {
			t.Errorf("%s: bases at %v and %v, weapons %+v", m.Name, teamBases[0].at, teamBases[1].at, weapons)
		}
	}
}
