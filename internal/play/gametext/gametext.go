// Package gametext makes a game's text fit to show: within the limits of [sim], on
// one safe line, and with players' names in place of their seats.
package gametext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/sim"
)

// Labels words a scene's labels in place.
func Labels(scene *sim.Scene, name func(sim.Seat) string) {
	scene.Labels = scene.Labels[:min(len(scene.Labels), sim.MaxLabels)]
	for i := range scene.Labels {
		scene.Labels[i].Text = word(scene.Labels[i].Text, name)
	}
}

// Turn words a copy of a question.
func Turn(turn round.Turn, name func(sim.Seat) string) *round.Turn {
	choices := make([]string, len(turn.Choices))
	for i, choice := range turn.Choices {
		choices[i] = word(choice, name)
	}
	turn.Text, turn.Choices = word(turn.Text, name), choices
	return &turn
}

// word makes a game's text one safe line. It may hold what a player typed.
func word(line string, name func(sim.Seat) string) string {
	if len(line) <= sim.MaxText && !strings.ContainsFunc(line, needsCare) {
		return line
	}
	var named strings.Builder
	for _, r := range firstRunes(line, sim.MaxText) {
		if r >= 1 && r <= sim.MaxSeats {
			named.WriteString(name(sim.Seat(r)))
		} else {
			named.WriteRune(r)
		}
	}
	return firstRunes(plaintext.Clean(named.String()), sim.MaxText)
}

func needsCare(r rune) bool {
	return r < ' ' || r > '~' && (r == utf8.RuneError || unicode.In(r, unicode.C, unicode.M, unicode.Z))
}

func firstRunes(line string, n int) string {
	for at := range line {
		n--
		if n < 0 {
			return line[:at]
		}
	}
	return line
}
