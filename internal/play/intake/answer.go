package intake

import (
	"fmt"
	"unicode/utf8"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/sim"
)

// NotAsked goes with the code "not_asked".
const NotAsked = "That question is no longer open."

// CheckAnswer gives the code and the words that refuse an answer to an open
// question, or nothing if it fits.
func CheckAnswer(turn round.Turn, answer sim.Answer) (code, why string) {
	switch length := utf8.RuneCountInString(answer.Line); {
	case len(turn.Choices) > 0 && !turn.Takes(answer):
		return "bad_answer", fmt.Sprintf("That question takes a choice from 0 to %d, and no line.", len(turn.Choices)-1)
	case !turn.Takes(answer):
		return "bad_answer", "That question takes a line of text, and no choice."
	case length > sim.MaxText:
		return "too_long", fmt.Sprintf("An answer has at most %d characters, and that one has %d.", sim.MaxText, length)
	}
	return "", ""
}
