// Package text makes what players type safe to show to others.
package text

import (
	"strings"
	"time"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/time/rate"
)

const (
	// MaxLine is the most characters in a line of chat.
	MaxLine = 280
	// LineBurst lines may be sent at once, and one a second after that.
	LineBurst = 5
	// maxMarks keeps piles of accents from spilling over other lines.
	maxMarks = 4
)

// NewLineLimiter returns the limit on one sender's lines.
func NewLineLimiter() *rate.Limiter {
	return rate.NewLimiter(rate.Every(time.Second), LineBurst)
}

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
		if !unicode.In(r, unicode.Mn, unicode.Me) {
			marks = 0
		} else if marks++; marks > maxMarks {
			return -1
		}
		return r
	}, ansi.Strip(strings.ToValidUTF8(s, "\uFFFD"))))
}
