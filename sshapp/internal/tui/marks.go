package tui

import (
	"slices"

	"github.com/charmbracelet/x/ansi"
)

// marks let a load tool count frames and time keys with no terminal emulator.
// Every write ends in NUL, and DEL comes before that in the first write that shows
// a new input. Terminals ignore both. A nil *marks adds nothing.
type marks struct {
	ack   uint32
	risen bool
}

func newMarks(env []string) *marks {
	if !slices.Contains(env, "HOVERSHELL_MARKS=1") {
		return nil
	}
	return new(marks)
}

// note takes the last input applied in the frame that is being drawn.
func (m *marks) note(ack uint32) {
	if m != nil {
		m.ack, m.risen = ack, ack > m.ack
	}
}

func (m *marks) appendTo(out []byte) []byte {
	if m == nil {
		return out
	}
	if m.risen {
		out, m.risen = append(out, ansi.DEL), false
	}
	if len(out) > 0 {
		out = append(out, ansi.NUL)
	}
	return out
}
