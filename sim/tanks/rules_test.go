package tanks

import (
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

var (
	east      = sim.Direction{X: 1}
	shootEast = sim.Input{Aim: east, Buttons: sim.Fire}
)

// staged puts unshielded tanks, facing east, on open floor at the given pixels.
func staged(mode sim.Mode, places ...vector) *round {
	r := newRound(sim.Settings{Mode: mode, Map: sim.Map{Text: openMap}})
	for i, place := range places {
		r.Join(sim.Seat(i + 1))
		r.tanks[i+1].body, r.tanks[i+1].shieldUntil = body{at: place.scaled(pixel, 1)}, 0
		r.tanks[i+1].startTrail()
	}
	r.pickups = nil
	return r
}

func (r *round) hold(ticks int, input sim.Input) *round {
	r.inputs[1] = input
	return r.play(ticks)
}

func (r *round) build(column int, t byte) {
	for row := range r.rows {
		r.tiles[row*r.columns+column] = t
	}
}

func (r *round) scene() (scene sim.Scene) {
	r.Paint(&scene)
	return scene
}

func TestThreeHitsKillAndTheVictimReturnsFarAwayAndShielded(t *testing.T) {
	r := staged(ffa, vector{4, 10}, vector{12, 10})
	for shot := 1; shot <= maxHealth; shot++ {
		if got := r.hold(reloadTime, shootEast).scene().Scores[2].Health; got != maxHealth-shot {
			t.Fatalf("health is %d after shot %d", got, shot)
		}
	}
	if s := r.scene().Scores; s[1].Points != 1 || s[2].Alive || r.deaths[2] != 1 {
		t.Fatalf("scores %+v, deaths %v", s[1:3], r.deaths)
	}
	if r.hold(r.tanks[2].diedAt+respawnTime-1-r.tick, sim.Input{}).tanks[2].alive() {
		t.Fatal("back too soon")
	}
	if s := r.play(1).scene().Scores[2]; s.Health != maxHealth || s.Status != "shield" || s.X < 30 {
		t.Fatalf("came back as %+v", s)
	}
	r.tanks[2].at = vector{12 * pixel, 10 * pixel}
	if r.hold(reloadTime, shootEast).tanks[2].health != maxHealth {
		t.Error("the shield let a shell through")
	}
}

func TestShellsThatLandTogetherKillBothTanks(t *testing.T) {
	r := staged(ffa, vector{10, 10}, vector{20, 10})
	r.tanks[1].health, r.tanks[2].health, r.tanks[2].aim = 1, 1, fullTurn/2
	r.inputs[2] = sim.Input{Aim: sim.Direction{X: -1}, Buttons: sim.Fire}
	r.hold(15, shootEast)
	if r.tanks[1].points != 1 || r.tanks[2].points != 1 || r.tanks[1].diedAt != r.tanks[2].diedAt {
		t.Errorf("scores %+v", r.scene().Scores)
	}
}

func TestShellsPassThroughTeamMates(t *testing.T) {
	r := staged(teams, vector{4, 10}, vector{16, 10}, vector{10, 10}).hold(reloadTime, shootEast)
	if enemy, mate := r.tanks[2].health, r.tanks[3].health; enemy != maxHealth-1 || mate != maxHealth {
		t.Errorf("the enemy has health %d, and the team mate %d", enemy, mate)
	}
}

func TestTeamsStartOnOppositeSides(t *testing.T) {
	for seed := range 12 {
		r := newRound(seeded(teams, seed), make([]player, sim.MaxSeats)...)
		for tank := range r.living {
			if (tank.at.x < r.centre().x) != (teams.Team(tank.seat) == sim.Blue) {
				t.Errorf("seed %d: seat %d starts at %v", seed, tank.seat, tank.at)
			}
		}
	}
}

func TestAShellBouncesOnceAndSparesItsOwner(t *testing.T) {
	r := staged(ffa, vector{10, 10})
	r.build(2, wallTile)
	r.build(8, wallTile)
	var speeds []int
	for r.hold(1, shootEast); len(r.shells) > 0; r.hold(1, sim.Input{}) {
		speeds = append(speeds, r.shells[0].velocity.x)
	}
	if got := slices.Compact(speeds); !slices.Equal(got, []int{shellSpeed, -shellSpeed}) || r.tanks[1].health != maxHealth {
		t.Errorf("speeds %v, health %d", got, r.tanks[1].health)
	}
}

func TestCoverIsShotAway(t *testing.T) {
	r := staged(ffa, vector{4, 11}, vector{16, 11})
	r.build(5, '3')
	for _, want := range []byte("21.") {
		scene := r.hold(reloadTime, shootEast).scene()
		if got := scene.Terrain.Tiles[5*r.columns+5]; got != want || r.tanks[2].health != maxHealth {
			t.Fatalf("the tile is %c, want %c; health behind it is %d", got, want, r.tanks[2].health)
		}
		if painted := scene.Board.At(10, 10) != floorInk; painted != isCover(want) {
			t.Errorf("tile %c: painted is %v", want, painted)
		}
	}
	if r.play(reloadTime).tanks[2].health == maxHealth {
		t.Error("the hole stopped a shell")
	}
}

func TestAPressDuringReloadIsQueuedButAHeldButtonIsNot(t *testing.T) {
	r := staged(ffa, vector{2, 10}).hold(1, shootEast).hold(3, sim.Input{}).hold(1, shootEast).hold(45, sim.Input{})
	if got := r.tanks[1].loadedAt; got != 1+2*reloadTime {
		t.Errorf("after two taps the gun is loaded at tick %d", got)
	}
	r = staged(ffa, vector{2, 10}).hold(5, shootEast).hold(45, sim.Input{})
	if got := r.tanks[1].loadedAt; got != 1+reloadTime {
		t.Errorf("after one long press the gun is loaded at tick %d", got)
	}
}

func TestPickups(t *testing.T) {
	r := staged(ffa, vector{2, 10})
	self := &r.tanks[1]
	r.pickups = []pickup{{kind: repairKind, at: self.at}, {kind: rapidKind, at: self.at}}
	r.play(1)
	if !r.present(&r.pickups[0]) || r.present(&r.pickups[1]) {
		t.Error("an unhurt tank should take the rapid fire and leave the repair")
	}
	self.health = 1
	r.hold(2*rapidReloadTime+1, shootEast)
	if self.health != maxHealth || len(r.shells) != 3 {
		t.Errorf("health %d, %d shells", self.health, len(r.shells))
	}
	self.at.y += 8 * pixel
	r.hold(pickupTime, sim.Input{})
	if r.rapid(self) || len(r.scene().Entities) != 3 {
		t.Errorf("rapid fire should be over and both pickups back: %+v", r.scene().Entities)
	}
}

func TestAimAssist(t *testing.T) {
	keys := sim.Input{Aim: east, Buttons: sim.Assist}
	for name, c := range map[string]struct {
		enemy  vector
		input  sim.Input
		wall   bool
		helped bool
	}{
		"inside the cone":  {vector{16, 14}, keys, false, true},
		"never aimed":      {vector{16, 14}, sim.Input{}, false, true},
		"outside the cone": {vector{14, 18}, sim.Input{}, false, false},
		"beside an arrow":  {vector{6, 18}, keys, false, true},
		"behind an arrow":  {vector{2, 14}, keys, false, false},
		"with lag":         {vector{2, 14}, sim.Input{Aim: east, Buttons: sim.Assist, Lag: 2}, false, true},
		"behind a wall":    {vector{16, 14}, keys, true, false},
		"with a mouse":     {vector{16, 14}, sim.Input{Aim: east}, false, false},
	} {
		r := staged(ffa, vector{4, 4}, c.enemy)
		if c.wall {
			r.build(4, wallTile)
		}
		want := 0
		if c.helped {
			want = angleOf(c.enemy.minus(vector{4, 4}))
		}
		if got := r.hold(10, c.input).tanks[1].aim; abs(turnBetween(got, want)) > 8 {
			t.Errorf("%s: the aim is %d, want %d", name, got, want)
		}
	}
}

func TestATapWaitsForAnAssistedTurret(t *testing.T) {
	behind := sim.Input{Aim: sim.Direction{X: -1}, Buttons: sim.Assist | sim.Fire}
	r := staged(ffa, vector{20, 10}, vector{10, 10}).hold(1, behind)
	behind.Buttons = sim.Assist
	if r.hold(second, behind).tanks[2].health != maxHealth-1 {
		t.Error("the shot missed")
	}
}

func TestOverlappingTanksDriftApart(t *testing.T) {
	r := staged(ffa, vector{20, 10}, vector{20, 10}).play(second)
	if a, b := r.tanks[1].at, r.tanks[2].at; a.within(shoveRange, b) {
		t.Errorf("still at %v and %v", a, b)
	}
}

func TestATankIsReadableInASCII(t *testing.T) {
	board := staged(ffa, vector{3, 2}).hold(4, shootEast).scene().Board
	var got strings.Builder
	for y := range 5 {
		for x := range 10 {
			got.WriteByte(board.Palette[board.At(x, y)].Glyph)
		}
		got.WriteByte('\n')
	}
	const want = "" +
		"          \n" +
		"  111     \n" +
		"  111o 1  \n" +
		"  111     \n" +
		"          \n"
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}
