package round

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// A Score is what a board ranks a run by. It has a time only in a timed mode.
type Score struct {
	Points       int `json:"points"`
	Milliseconds int `json:"milliseconds"`
}

// Time is the score's milliseconds.
func (s Score) Time() time.Duration { return time.Duration(s.Milliseconds) * time.Millisecond }

// Beats reports whether the score is better than another of its board.
func (s Score) Beats(other Score) bool {
	return cmp.Or(cmp.Compare(s.Milliseconds, other.Milliseconds), cmp.Compare(other.Points, s.Points)) < 0
}

// Label is for a column of a table: a time such as 0:41.23, or a number.
func (s Score) Label() string {
	if s.Milliseconds == 0 {
		return fmt.Sprint(s.Points)
	}
	return fmt.Sprintf("%d:%02d.%02d", s.Milliseconds/60_000, s.Milliseconds/1000%60, s.Milliseconds/10%100)
}

// String is for a sentence: a time, or words such as "12 points".
func (s Score) String() string {
	if s.Milliseconds == 0 {
		return spec.Count(s.Points, "point")
	}
	return s.Label()
}

// Medals are the scores that earn each [sim.Medal]. One that is zero cannot be earned.
type Medals [sim.Gold + 1]Score

// MedalsOf returns those of a mode on a map.
func MedalsOf(game *sim.Game, mode sim.Mode, arena sim.Map) (medals Medals) {
	if game.Medals == nil {
		return medals
	}
	declared := game.Medals(mode, arena)
	for medal := sim.Bronze; medal <= sim.Gold; medal++ {
		if mode.Timed {
			medals[medal].Milliseconds = milliseconds(declared.For(medal), game)
		} else {
			medals[medal].Points = declared.For(medal)
		}
	}
	return medals
}

// Earned returns the best medal for a score.
func (m Medals) Earned(score Score) sim.Medal {
	medal := sim.Gold
	for medal > sim.NoMedal && (m[medal] == Score{} || m[medal].Beats(score)) {
		medal--
	}
	return medal
}

func milliseconds(ticks int, game *sim.Game) int { return ticks * 1000 / game.TickRate }
