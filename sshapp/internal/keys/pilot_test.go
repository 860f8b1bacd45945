package keys

import (
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestEveryLayoutReachesEveryPlace(t *testing.T) {
	for _, layout := range Layouts {
		if len(layout.rows) != len(usRows) {
			t.Fatalf("%s has %d keys", layout.Name, len(layout.rows))
		}
		for i, typed := range layout.rows {
			if got := layout.Place(tea.Key{Code: typed}); got != usRows[i:i+1] {
				t.Errorf("%s puts %c at %q, want %c", layout.Name, typed, got, usRows[i])
			}
		}
	}
}

func TestPilot(t *testing.T) {
	type direction = sim.Direction
	for script, want := range map[string]sim.Input{
		"w d":                      {Move: direction{X: 1}},
		"q x":                      {},
		"w space left":             {Move: direction{Y: -1}, Aim: direction{X: -1}, Buttons: sim.Assist},
		"f w":                      {Move: direction{Y: -1}, Buttons: sim.Fire},
		"f f":                      {},
		"-k f again:f":             {Buttons: sim.Fire},
		"-k w d":                   {Move: direction{X: 1, Y: -1}},
		"-k a d":                   {Move: direction{X: 1}},
		"-k a d -d":                {Move: direction{X: -1}},
		"-k up left -up -left":     {Aim: direction{X: -1}, Buttons: sim.Assist},
		"-k space w -w":            {Buttons: sim.Fire},
		"-k space w click blur":    {},
		"w blur":                   {Move: direction{Y: -1}},
		"up point click":           {Aim: direction{X: 3, Y: 4}, Buttons: sim.Fire},
		"w up f round space":       {Buttons: sim.Fire | sim.Assist},
		"-k w up -up round":        {Move: direction{Y: -1}, Buttons: sim.Assist},
		"-k w again:w again:w -w":  {},
		"-k space again:space k w": {Move: direction{Y: -1}, Buttons: sim.Fire},
	} {
		var got sim.Input
		pilot := Pilot{Send: func(input sim.Input) { got = input }}
		pilot.Start(tanks.Game().Controls)
		for step := range strings.FieldsSeq(script) {
			place, repeat := strings.CutPrefix(step, "again:")
			switch {
			case step == "blur":
				pilot.ReleaseAll()
			case step == "round":
				pilot.NewRound()
			case step == "click":
				pilot.Click(true)
			case step == "point":
				pilot.Point(direction{X: 3, Y: 4})
			case step[0] == '-':
				pilot.Release(step[1:])
			default:
				pilot.Press(place, repeat)
			}
		}
		if got != want {
			t.Errorf("%s gave %+v, want %+v", script, got, want)
		}
	}
}

func TestHintsFollowTheLayoutAndBindings(t *testing.T) {
	for _, c := range []struct {
		got  []Hint
		want string
	}{
		{qwerty.Hints(sim.Turns(), true), "↑←↓→"},
		{qwerty.Hints(append(sim.Turns(), sim.Control{Label: "turn", Keys: []string{"x"}}), true), "↑←↓→X"},
		{Layouts[1].Hints(sim.Turns(), false), "↑←↓→ or ZQSD"},
		{russian.Hints(Bindings{"turn up": "a"}.Apply(sim.Turns()), false), "Ф←↓→ or ЫВ"},
	} {
		if !slices.Equal(c.got, []Hint{{c.want, "turn"}}) {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
