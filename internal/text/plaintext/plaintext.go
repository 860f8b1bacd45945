// Package plaintext makes what players type safe to show to others.
package plaintext

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

const (
	// MaxLine is the most characters in a line of chat.
	MaxLine = 280
	// DeletedName stands for a deleted account, wherever its rounds are still shown.
	DeletedName = "(deleted)"
	// BannedName stands for an account for as long as it is banned.
	BannedName = "(banned)"
	// maxMarks keeps piles of accents from spilling over other lines.
	maxMarks = 4
)

// Clean returns s as one trimmed line, with no escape sequences, control
// characters or direction overrides. HTML stays: pages show it as text.
func Clean(s string) string {
	marks := 0
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			r = ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			return -1
		}
		marks++
		if !unicode.In(r, unicode.Mn, unicode.Me) {
			marks = 0
		}
		if marks > maxMarks {
			return -1
		}
		return r
	}, ansi.Strip(strings.ToValidUTF8(s, "\uFFFD"))))
}
