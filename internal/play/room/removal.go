package room

import (
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/text/namegen"
)

// NewLineID returns one that is short enough to type on a phone, and that no recent line has but by a rare chance.
func NewLineID() string { return strings.ToLower(namegen.Code(6)) }

// A Removal takes one line, or all that some people have said so far, off the screens. A member gets it as the payload of a [Custom] event.
type Removal struct {
	Line     string  `json:"line,omitzero"`
	Speakers []int64 `json:"speakers,omitzero"`
	// Before is zero, unless the news comes late. The speakers' later lines then stay.
	Before time.Time `json:"-"`
}

// Covers reports whether a line that has been said by now is to go.
func (r Removal) Covers(line string, speaker int64) bool {
	return r.Line != "" && r.Line == line || slices.Contains(r.Speakers, speaker)
}

// Removal returns the lines that the event takes off the screens, if any.
func (e HubEvent) Removal() (r Removal, removes bool) {
	switch {
	case e.Removed != nil:
		return *e.Removed, true
	case e.Banned != nil:
		return Removal{Speakers: []int64{e.Banned.ID}}, true
	case e.Forgotten != nil:
		return Removal{Speakers: []int64{e.Forgotten.ID}}, true
	}
	return r, false
}
