package tanks

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

// onCourse starts a trial on the open map, whose course begins on line 13. The player starts at 3,7.
func onCourse(lines string) *round {
	r := newRound(sim.Settings{Mode: timeTrial, Map: sim.Map{Text: openMap + "start 3,7\n" + lines + "\nmedals 2 4 6\n"}})
	r.Join(1)
	return r
}

func (r *round) holding(input sim.Input, ticks int) *round {
	r.inputs[1] = input
	return r.play(ticks)
}

var toTheRight, toTheLeft = sim.Direction{X: 1}, sim.Direction{X: -1}

func TestEachTargetBreaksInItsOwnWayAlone(t *testing.T) {
	ways := map[string]sim.Input{
		"ram":    {Move: toTheRight},
		"shoot":  {Aim: toTheRight, Buttons: sim.Fire},
		"bounce": {Aim: toTheLeft, Buttons: sim.Fire},
	}
	for kind := range ways {
		for way, input := range ways {
			r := onCourse(kind+" 8,7").holding(input, 3*second)
			if want := way == kind || kind == "shoot" && way == "bounce"; r.Over() != want || r.Over() != (r.tanks[1].points == 1) {
				t.Errorf("trying to %s a target to %s: over is %v, with %d points", way, kind, r.Over(), r.tanks[1].points)
			}
		}
	}
}

func TestAnArrowFindsTheBounceThatTheMarkShows(t *testing.T) {
	r := onCourse("bounce 6,10").play(1)
	entities := r.scene().Entities
	i := slices.IndexFunc(entities, func(e sim.Entity) bool { return e.Variant == aimVariant })
	if i < 0 {
		t.Fatalf("no mark among %+v", entities)
	}
	way := placeOf(&entities[i]).minus(r.tanks[1].at)
	for name, input := range map[string]sim.Input{
		"the mouse on the mark": {Aim: directionOf(angleOf(way)), Buttons: sim.Fire},
		"the nearest arrow":     {Aim: directionOf(rounded(angleOf(way), 4)), Buttons: sim.Fire | sim.Assist},
	} {
		if !onCourse("bounce 6,10").holding(input, 2*second+second/2).Over() {
			t.Errorf("%s missed", name)
		}
	}
}

func TestATrialShowsItsTargetsAndTheNextMedal(t *testing.T) {
	r := onCourse("shoot 8,7 ram 3,10\nram 20,7")
	shown := func() (words []string) {
		scene := r.scene()
		for _, label := range scene.Labels {
			words = append(words, label.Text)
		}
		return append(words, scene.Scores[1].Status, scene.Sides[sim.NoTeam].Status)
	}
	for _, step := range []struct {
		input sim.Input
		ticks int
		want  string
	}{
		{sim.Input{}, 0, "ram, shoot, next, 3 to go, gold by 0:02"},
		{sim.Input{Aim: toTheRight, Buttons: sim.Fire}, 2 * second, "ram, next, 2 to go, gold by 0:02"},
		{sim.Input{Move: sim.Direction{Y: 1}}, 1, "ram, next, 2 to go, silver by 0:04"},
		{sim.Input{Move: sim.Direction{Y: 1}}, 2 * second, "ram, 1 to go, bronze by 0:06"},
		{sim.Input{}, 2 * second, "ram, 1 to go, no medal"},
	} {
		r.holding(step.input, step.ticks)
		if got := strings.Join(shown(), ", "); got != step.want {
			t.Errorf("at tick %d: got %q, want %q", r.tick, got, step.want)
		}
	}
}

func TestACourseIsTheSameWithAnySeedAndHasNoKills(t *testing.T) {
	for mode, arena := range map[sim.Mode]sim.Map{timeTrial: Game().Maps[0], tutorial: {}} {
		end := func(seed uint64) sim.Scene {
			r := newRound(sim.Settings{Mode: mode, Map: arena, Seed: seed}, bot(sim.Insane))
			for !r.Over() {
				if len(r.play(1).kills) > 0 || r.tanks[1].health != maxHealth || r.tick > roundTicks {
					t.Fatalf("%s, tick %d: kills %v, health %d", mode.Name, r.tick, r.kills, r.tanks[1].health)
				}
			}
			return r.scene()
		}
		if !reflect.DeepEqual(end(1), end(2)) {
			t.Errorf("%s depends on its seed", mode.Name)
		}
	}
}

func TestAMistakeInACourseIsNamedWithItsLine(t *testing.T) {
	const start, stage, medals = "start 3,7\n", "ram 8,7\n", "medals 2 4 6\n"
	cover, floor := strings.Repeat("3", 29)+"\n", strings.Repeat(".", 29)+"\n"
	padded := cover + floor + strings.Repeat(".S.", 9) + "..\n" + strings.Repeat(floor, 6) + cover
	for want, text := range map[string]string{
		"line 14: a course needs a start":              openMap + stage + medals,
		"line 14: a course needs a start, a line":      openMap + start + medals,
		"line 14: a course needs a start, a line of":   openMap + start + stage,
		"line 14: the course has its start already":    openMap + start + start,
		"line 14: the course has its medals already":   openMap + medals + medals,
		`line 13: "25,3" is not a place`:               openMap + "ram 25,3",
		`line 13: "" is not a place`:                   openMap + "start",
		`line 13: at "hit", write ram`:                 openMap + "ram 8,7 hit 9,9",
		`line 13: at "shoot", write ram`:               openMap + "ram 8,7 shoot",
		"line 13: 1,7 needs floor on all eight sides":  openMap + "shoot 1,7",
		"line 13: no way 2 tiles wide, free of cover":  edited(9, 1, "3333", "...3", "...3", "...3") + "ram 2,11",
		"line 13: medals takes the seconds":            openMap + "medals 60 45 90",
		"line 13: medals takes the seconds for":        openMap + "medals 45 60 180",
		"line 13: a course has at most 40":             openMap + strings.Repeat("ram 8,7 ", 5),
		"line 53: a course has at most 40":             openMap + strings.Repeat(stage, 41),
		"line 12: no wall is near enough to bounce a ": padded + start + "bounce 15,7\n" + medals,
	} {
		if err := Game().CheckMap(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestATrialIsOnlyOnMapsWithACourse(t *testing.T) {
	game := Game()
	game.DailyMaps = slices.Clone(game.Maps)
	// A host's copies of the built-in maps may be from before they had courses.
	grid, _, _ := strings.Cut(crossfire, "\n\n")
	game.Maps[0].Text = grid
	own := sim.Map{Name: "loop", Text: "\ufeffmedals 2 4 6\r" + openMap + " start 3,7\r\nram 8,7"}
	game.Maps = append(game.Maps, sim.Map{Name: "yard", Text: openMap}, own)
	for _, arena := range game.Maps {
		if err := game.CheckMap(arena.Text); err != nil {
			t.Errorf("%s: %v", arena.Name, err)
		}
	}
	if got := game.MapsFor(timeTrial); !slices.Equal(got, append(game.DailyMaps, own)) {
		t.Errorf("a trial has the maps %v", got)
	}
	if !slices.Equal(game.MapsFor(ffa), game.Maps) || game.MapsFor(tutorial) != nil {
		t.Error("a fight takes every map, and the practice none")
	}
	if got := game.Medals(timeTrial, own); got != (sim.Medals{Gold: 2 * second, Silver: 4 * second, Bronze: 6 * second}) {
		t.Errorf("the medals are %+v", got)
	}
	if newRound(sim.Settings{Mode: timeTrial, Map: sim.Map{Text: openMap}}, bot(sim.Insane)).play(second).Over() {
		t.Error("a map without a course gave a time")
	}
}

func TestEachLessonWaitsForWhatItTeaches(t *testing.T) {
	unarmed := func(w *weapon) func(*round, *sim.Input) {
		return func(r *round, _ *sim.Input) {
			if r.tanks[1].weapon == w {
				r.tanks[1].arm(&cannon)
			}
		}
	}
	for lesson, without := range []func(*round, *sim.Input){
		func(_ *round, input *sim.Input) { input.Move, input.Buttons = sim.Direction{}, sim.Fire },
		func(_ *round, input *sim.Input) { input.Buttons &^= sim.Fire },
		func(r *round, input *sim.Input) {
			if d := &r.drones[0]; d.alive() {
				*input = sim.Input{Move: directionOf(angleOf(d.at.minus(r.tanks[1].at))), Buttons: sim.Fire}
			}
		},
		func(r *round, _ *sim.Input) {
			r.shells = slices.DeleteFunc(r.shells, func(s shell) bool { return s.bouncesLeft == 0 })
		},
		func(_ *round, input *sim.Input) { input.Buttons &^= boostButton },
		unarmed(&beamGun), unarmed(&scatterGun), unarmed(&mineLayer),
	} {
		r := newRound(sim.Settings{Mode: tutorial})
		r.Join(1)
		for range 60 * second {
			r.inputs[1] = r.Bot(1, sim.Insane)
			without(r, &r.inputs[1])
			r.play(1)
		}
		if got := r.rules.(*practice).learned(); got != lesson {
			t.Errorf("a player who skips what lesson %d teaches is in lesson %d", lesson+1, got+1)
		}
	}
}

func TestLessonsNameTheGamesOwnControls(t *testing.T) {
	var named []string
	for _, l := range lessons {
		for _, match := range regexp.MustCompile(`\{(.*?)\}`).FindAllStringSubmatch(l.text, -1) {
			if slices.ContainsFunc(controls(), func(c sim.Control) bool { return c.Label == match[1] }) {
				match[0] = match[1]
			}
			named = append(named, match[0])
		}
	}
	if got := strings.Join(named, " "); got != "drive fire aim boost" {
		t.Errorf("the lessons name %s", got)
	}
}
