package tanks

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

var update = flag.Bool("update", false, "rewrite testdata/movement.json")

// A movementCase has a state as x, y, vx, vy, heading, aim, cooldown, and an input
// as move x, move y, aim x, aim y, buttons. Each state follows the input of the same index.
type movementCase struct {
	Name    string     `json:"name"`
	Carries bool       `json:"carries"`
	Start   [7]int     `json:"start"`
	Inputs  [][5]int16 `json:"inputs"`
	States  [][7]int   `json:"states"`
}

func (c *movementCase) hold(ticks int, input [5]int16) *movementCase {
	for range ticks {
		c.Inputs = append(c.Inputs, input)
	}
	return c
}

func (c *movementCase) play(g *grid) body {
	b := body{vector{c.Start[0], c.Start[1]}, vector{c.Start[2], c.Start[3]}, c.Start[4], c.Start[5], c.Start[6]}
	top := topSpeed
	if c.Carries {
		top = carrySpeed
	}
	for _, in := range c.Inputs {
		b.advance(&sim.Input{Move: sim.Direction{X: in[0], Y: in[1]}, Aim: sim.Direction{X: in[2], Y: in[3]}, Buttons: sim.Buttons(in[4])}, top, g)
		c.States = append(c.States, [7]int{b.at.x, b.at.y, b.velocity.x, b.velocity.y, b.heading, b.aim, b.cooldown})
	}
	return b
}

func startingAt(name string, x, y int) *movementCase {
	return &movementCase{Name: name, Start: [7]int{x, y}}
}

func yard() *grid {
	return &grid{columns: 10, rows: 8, tiles: []byte("" +
		".....#...." +
		".....#...." +
		".....#...." +
		".........." +
		".........." +
		"..3..#...." +
		".....1...." +
		".....#....")}
}

func TestMovementVectorsAreCurrent(t *testing.T) {
	const boost = int16(boostButton)
	carrier := &movementCase{Name: "carry a flag", Carries: true, Start: [7]int{400, 2048}}
	wander := startingAt("wander", 4000, 2000)
	random := rand.New(rand.NewPCG(1, 2))
	for range 25 {
		part := func() int16 { return int16(random.Uint32()) >> (5 * random.IntN(4)) }
		wander.hold(1+random.IntN(14), [5]int16{part(), part(), part(), part(), int16(random.IntN(8))})
	}
	cases := []*movementCase{
		startingAt("speed up and glide to a stop", 600, 2048).hold(20, [5]int16{1, 0}).hold(20, [5]int16{}),
		startingAt("slide along a wall", 2000, 400).hold(35, [5]int16{1, 1}),
		startingAt("stop in the board's corner", 900, 700).hold(20, [5]int16{-1, -1}),
		startingAt("stop at cover", 400, 2816).hold(15, [5]int16{1, 0}),
		startingAt("slip down into a doorway", 2000, 1500).hold(30, [5]int16{1, 0}),
		startingAt("slip up into a doorway", 3600, 2500).hold(30, [5]int16{-1, 0}),
		startingAt("slip left round cover", 900, 2000).hold(25, [5]int16{0, 1}),
		startingAt("turn the turret", 4000, 2000).hold(11, [5]int16{2: -1}).hold(3, [5]int16{2: 300, 3: -700}).
			hold(2, [5]int16{}).hold(14, [5]int16{2: 32767, 3: 9000}).hold(10, [5]int16{2: -32768, 3: -32768}),
		startingAt("boost, and wait for the next with the button down", 600, 2048).hold(14, [5]int16{1, 0, 4: boost}).hold(90, [5]int16{-1, 0, 4: boost}),
		startingAt("boost from rest where the hull points", 600, 2048).hold(1, [5]int16{4: boost}).hold(25, [5]int16{}),
		startingAt("boost into a doorway", 2000, 1500).hold(20, [5]int16{1, 0, 4: boost}),
		startingAt("turn in a boost, along a wall", 1800, 500).hold(4, [5]int16{1, 1, 4: boost}).hold(12, [5]int16{-1, 1}),
		carrier.hold(15, [5]int16{1, 0}).hold(20, [5]int16{1, 0, 4: boost}),
		wander,
	}
	g := yard()
	for _, c := range cases {
		c.play(g)
	}
	want, err := json.Marshal(map[string]any{
		"tuning": map[string]int{
			"pixel": pixel, "fullTurn": fullTurn, "hullHalf": hullHalf, "topSpeed": topSpeed, "carrySpeed": carrySpeed,
			"glide": glide, "slipSpeed": slipSpeed, "hullTurn": hullTurn, "turretTurn": turretTurn,
			"boostSpeed": boostSpeed, "boostGlide": boostGlide, "boostTime": boostTime, "boostCooldown": boostCooldown,
		},
		"terrain": map[string]any{"columns": g.columns, "rows": g.rows, "tileSize": tilePixels, "tiles": string(g.tiles)},
		"cases":   cases,
	})
	if err != nil {
		t.Fatal(err)
	}
	want = append(bytes.ReplaceAll(want, []byte(`,"`), []byte(",\n\"")), '\n')

	const path = "testdata/movement.json"
	if *update {
		if err := os.WriteFile(path, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("%s is stale (%v): run go test ./sim/tanks -run Vectors -update, then the browser's prediction test", path, err)
	}
}

func TestATankSlipsIntoADoorwayButNotAlongAWall(t *testing.T) {
	if end := startingAt("", 2000, 1500).hold(40, [5]int16{1, 0}).play(yard()); end.at.x < 6*tile {
		t.Errorf("caught on the door post at %v", end.at)
	}
	if end := startingAt("", 2000, 600).hold(40, [5]int16{1, 0}).play(yard()); end.at != (vector{5*tile - hullHalf, 600}) {
		t.Errorf("driving at a wall ended at %v", end.at)
	}
}
