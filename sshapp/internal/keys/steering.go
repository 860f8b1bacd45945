package keys

import (
	"cmp"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// viPlaces swaps the cluster around W A S D with the one around H J K L, whose diagonals
// are Y U B N. Since it is a swap, no two controls get one key.
var viPlaces = map[string]string{
	"w": "k", "a": "h", "s": "j", "d": "l", "q": "y", "e": "u", "z": "b", "c": "n",
	"k": "w", "h": "a", "j": "s", "l": "d", "y": "q", "u": "e", "b": "z", "n": "c",
}

var lettersForArrows = map[string]string{"up": "w", "left": "a", "down": "s", "right": "d"}

// WithHJKL returns the controls of a game that is steered by W A S D, with H J K L in
// their place. The right hand is then off the arrows, so W A S D aim as those do.
func WithHJKL(controls []sim.Control) []sim.Control {
	if !slices.ContainsFunc(controls, func(c sim.Control) bool {
		return (c.Kind == sim.Drive || c.Kind == sim.Turn) && (slices.Contains(c.Keys, "w") || slices.Contains(c.Keys, "a"))
	}) {
		return controls
	}
	controls = slices.Clone(controls)
	for i, control := range controls {
		controls[i].Keys = nil
		for _, place := range control.Keys {
			controls[i].Keys = append(controls[i].Keys, cmp.Or(viPlaces[place], place))
		}
	}
	for i, control := range controls {
		for _, place := range control.Keys {
			if letter := lettersForArrows[place]; control.Kind == sim.Aim && letter != "" && !Uses(controls, letter) {
				controls[i].Keys = slices.Insert(slices.Clone(control.Keys), 0, letter)
			}
		}
	}
	return controls
}

// Uses reports whether any control has the key at a place.
func Uses(controls []sim.Control, place string) bool {
	return slices.ContainsFunc(controls, func(c sim.Control) bool { return slices.Contains(c.Keys, place) })
}
