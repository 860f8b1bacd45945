package art_test

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

var game = tanks.Game()

func place(entities ...sim.Entity) []sim.Sprite {
	return game.Art.Place(nil, &sim.Scene{Entities: entities}, sim.Mode{})
}

// The art knows entities only by their documented names, so this ties it to the rules.
func TestWhateverIsPlayedHasASprite(t *testing.T) {
	seen := map[string]bool{}
	for _, mode := range game.Modes {
		settings := sim.Settings{Mode: mode, Seed: 3}
		if maps := game.MapsFor(mode); len(maps) > 0 {
			settings.Map = maps[0]
		}
		match, seats := game.New(settings), sim.Seat(cmp.Or(mode.Seats, game.Seats))
		for seat := range seats {
			match.Join(seat + 1)
		}
		var scene sim.Scene
		for tick := 0; tick < 2500 && !match.Over(); tick++ {
			var inputs sim.BySeat[sim.Input]
			for seat := range seats {
				inputs[seat+1] = match.Bot(seat+1, sim.Normal)
			}
			match.Step(&inputs)
			scene.Clear()
			match.Paint(&scene)
			for _, e := range scene.Entities {
				// A beam that is fired into a wall may be too short to show.
				seen[e.Kind+" "+e.Variant] = seen[e.Kind+" "+e.Variant] || len(place(e)) > 0
			}
		}
	}
	for name, placed := range seen {
		if !placed {
			t.Errorf("%s has no sprite", name)
		}
	}
	if len(seen) < 25 {
		t.Errorf("only these were played: %v", seen)
	}
}

func TestThingsThatDifferHaveDifferentSprites(t *testing.T) {
	tank := func(flags uint32, health int32, weapon string) sim.Entity {
		return sim.Entity{Kind: "tank", Owner: 1, Flags: flags, Value: health, Variant: weapon}
	}
	looks := map[string]sim.Entity{}
	for _, e := range []sim.Entity{
		tank(0, 3, ""), tank(0, 2, ""), tank(0, 1, ""), tank(0, 3, "beam"), tank(0, 3, "scatter"), tank(0, 3, "mines"),
		tank(1, 3, ""), tank(2, 3, ""), tank(4, 3, ""), tank(16, 3, ""), tank(64, 3, ""),
		{Kind: "tank", Owner: 2, Value: 3}, {Kind: "tank", Owner: 2, Team: sim.Red, Value: 3},
		{Kind: "repair"}, {Kind: "rapid"}, {Kind: "weapon", Variant: "beam"}, {Kind: "weapon", Variant: "scatter"}, {Kind: "weapon", Variant: "mines"},
		{Kind: "mine", Owner: 1}, {Kind: "mine", Owner: 1, Timer: 5}, {Kind: "beam", Value: 2000}, {Kind: "beam", Value: 2000, Timer: 5},
		{Kind: "base", Team: sim.Blue}, {Kind: "base", Team: sim.Red}, {Kind: "flag", Team: sim.Red}, {Kind: "flag", Team: sim.Red, Owner: 1},
	} {
		look := fmt.Sprint(place(e))
		if other, taken := looks[look]; taken {
			t.Errorf("%+v looks like %+v", e, other)
		}
		looks[look] = e
	}
}

func TestABarrelPointsWhereItsTankAims(t *testing.T) {
	const scale = 12
	for aim := int32(0); aim < sim.FullTurn; aim += 173 {
		turret := place(sim.Entity{Kind: "tank", Owner: 1, Value: 3, Aim: aim})[1]
		sheet := game.Art.Sheets[turret.Sheet]
		side := sheet.Width * scale / sim.Pixel
		picture := image.NewRGBA(image.Rect(0, 0, side, side))
		sheet.Draw(picture, turret.Frame)
		var x, y float64
		for i := range side * side {
			weight := float64(picture.Pix[4*i+3])
			x, y = x+weight*float64(2*(i%side)+1-side), y+weight*float64(2*(i/side)+1-side)
		}
		if off := math.Remainder(math.Atan2(y, x)*180/math.Pi-float64(aim)*360/sim.FullTurn, 360); math.Abs(off) > 5 {
			t.Errorf("at the aim %d, the barrel is %.0f degrees off", aim, off)
		}
	}
}

func TestCrumblingCoverChangesItsSpriteAndNotTheMap(t *testing.T) {
	var maps, looks []string
	for _, tile := range "321." {
		scene := &sim.Scene{Terrain: sim.Terrain{Columns: 2, Rows: 1, TileSize: 2, Tiles: "#" + string(tile)}}
		maps, looks = append(maps, game.Art.Map(scene)), append(looks, fmt.Sprint(game.Art.Place(nil, scene, sim.Mode{})))
	}
	if len(slices.Compact(maps)) != 1 || len(slices.Compact(looks)) != 4 {
		t.Errorf("the maps are %q, and the sprites %q", maps, looks)
	}
}

func TestAStrangersSceneGetsOnlyFramesThatExist(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	number := func() int32 { return []int32{0, 1, 2, -1, 9, math.MaxInt32, math.MinInt32}[random.IntN(7)] }
	word := func(words ...string) string { return words[random.IntN(len(words))] }
	for range 5000 {
		scene := &sim.Scene{
			Terrain: sim.Terrain{Columns: int(number()), Rows: int(number()), Tiles: word("", "#3 \n1")},
			Entities: []sim.Entity{{
				Kind:    word("tank", "drone", "shell", "beam", "mine", "weapon", "base", "flag", "arrival", "target", "marker", "cow"),
				Variant: word("", "heavy", "beam", "aim", "carried", "cow"), Owner: sim.Seat(number()), Team: sim.Team(number()), Flags: random.Uint32(),
				X: number(), VX: number(), Heading: number(), Aim: number(), Value: number(), Timer: number(), Count: number(),
			}},
			Events: []sim.Event{{Kind: sim.EventKind(word("hit", "explosion", "collected", "scored")), Age: number(), Life: number(), From: number()}},
		}
		for _, s := range game.Art.Place(nil, scene, sim.Mode{}) {
			if s.Frame < 0 || s.Frame >= game.Art.Sheets[s.Sheet].Frames {
				t.Fatalf("%+v has %+v", scene, s)
			}
		}
		game.Captions(nil, scene)
		game.Art.Background(image.NewRGBA(image.Rect(0, 0, 2, 2)), game.Art.Map(scene))
	}
}
