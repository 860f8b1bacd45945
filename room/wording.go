package room

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hovershell/hovershell/internal/round"
	"github.com/hovershell/hovershell/internal/text"
	"github.com/hovershell/hovershell/sim"
)

// wordLabels keeps a frame's labels to the limits of [sim], and puts names in them.
func (f *Frame) wordLabels() {
	f.Labels = f.Labels[:min(len(f.Labels), sim.MaxLabels)]
	for i := range f.Labels {
		f.Labels[i].Text = f.word(f.Labels[i].Text)
	}
}

// wordTurn does the same for a copy of a question.
func (f *Frame) wordTurn(turn round.Turn) *round.Turn {
	choices := make([]string, len(turn.Choices))
	for i, choice := range turn.Choices {
		choices[i] = f.word(choice)
	}
	turn.Text, turn.Choices = f.word(turn.Text), choices
	return &turn
}

// word makes a game's text one safe line. It may hold what a player typed.
func (f *Frame) word(line string) string {
	if len(line) <= sim.MaxText && !strings.ContainsFunc(line, needsCare) {
		return line
	}
	var named strings.Builder
	for _, r := range firstRunes(line, sim.MaxText) {
		if r >= 1 && r <= sim.MaxSeats {
			named.WriteString(f.Players[r].Name)
		} else {
			named.WriteRune(r)
		}
	}
	return firstRunes(text.Clean(named.String()), sim.MaxText)
}

func needsCare(r rune) bool {
	return r < ' ' || r > '~' && (r == utf8.RuneError || unicode.In(r, unicode.C, unicode.M, unicode.Z))
}

func firstRunes(line string, n int) string {
	for at := range line {
		if n--; n < 0 {
			return line[:at]
		}
	}
	return line
}
