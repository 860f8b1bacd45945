package keys

import (
	"slices"
	"strings"

	"github.com/hovershell/hovershell/sim"
)

// Bindings give some controls, by name, another key than the game's own.
type Bindings map[string]string

// Apply returns a game's controls with the player's keys. A key that the player
// has chosen for one control is taken from any other.
func (b Bindings) Apply(controls []sim.Control) []sim.Control {
	controls = slices.Clone(controls)
	chosen := func(place string) bool {
		return slices.ContainsFunc(controls, func(c sim.Control) bool { return b[c.Name] == place })
	}
	for i := range controls {
		control := &controls[i]
		if place := b[control.Name]; place != "" {
			control.Keys = []string{place}
		} else {
			control.Keys = slices.DeleteFunc(slices.Clone(control.Keys), chosen)
		}
	}
	return controls
}

// A Hint is the keys of the controls that share a label.
type Hint struct {
	Keys, Label string
}

// Hints sums up controls for a help screen, in their order. With brief, a label
// keeps only the first key of each control.
func (l Layout) Hints(controls []sim.Control, brief bool) []Hint {
	var labels []string
	groups := map[string][]sim.Control{}
	for _, control := range controls {
		if groups[control.Label] == nil {
			labels = append(labels, control.Label)
		}
		groups[control.Label] = append(groups[control.Label], control)
	}
	hints := make([]Hint, len(labels))
	for i, label := range labels {
		hints[i] = Hint{Keys: l.describe(groups[label], brief), Label: label}
	}
	return hints
}

// describe writes keys in fours, such as "WASD QEZC" or "↑←↓→ or WASD".
func (l Layout) describe(controls []sim.Control, brief bool) string {
	const cluster = 4
	var choices []string
	for choice := 0; choice == 0 || !brief; choice++ {
		var keys strings.Builder
		for i, control := range controls {
			if choice >= len(control.Keys) {
				continue
			}
			if i > 0 && i%cluster == 0 && len(controls)%cluster == 0 {
				keys.WriteByte(' ')
			}
			keys.WriteString(l.Label(control.Keys[choice]))
		}
		if keys.Len() == 0 {
			break
		}
		choices = append(choices, keys.String())
	}
	return strings.Join(choices, " or ")
}
