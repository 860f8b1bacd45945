package keys

import (
	"slices"
	"strings"

	"github.com/hovershell/hovershell/sim"
)

// spareLetters leaves out those that a match has its own use for.
const spareLetters = "fgbezcqtuijklwasdx"

var rightHandLetters = map[string]string{"up": "i", "left": "j", "down": "k", "right": "l"}

// onPhone reports whether every keyboard has the key at a place.
func onPhone(place string) bool {
	return place == "space" || len(place) == 1 && place >= "a" && place <= "z"
}

// WithLetters gives a letter to each control that has only arrows or digits. Arrows get
// W A S D, or I J K L if they aim or those are taken.
func WithLetters(controls []sim.Control) []sim.Control {
	controls = slices.Clone(controls)
	for i, control := range controls {
		if len(control.Keys) == 0 || slices.ContainsFunc(control.Keys, onPhone) {
			continue
		}
		wanted := []string{lettersForArrows[control.Keys[0]], rightHandLetters[control.Keys[0]]}
		if control.Kind == sim.Aim {
			slices.Reverse(wanted)
		}
		wanted = append(wanted, strings.Split(spareLetters, "")...)
		if free := slices.IndexFunc(wanted, func(letter string) bool { return letter != "" && !Uses(controls, letter) }); free >= 0 {
			controls[i].Keys = append(slices.Clip(control.Keys), wanted[free])
		}
	}
	return controls
}

// LettersOnly returns controls as a phone's hints name them: each by a letter or Space, if it has one.
func LettersOnly(controls []sim.Control) []sim.Control {
	controls = slices.Clone(controls)
	for i, control := range controls {
		if at := slices.IndexFunc(control.Keys, onPhone); at >= 0 {
			controls[i].Keys = control.Keys[at : at+1]
		}
	}
	return controls
}
