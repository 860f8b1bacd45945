// Package grace has the rules for pausing a round that one person plays alone. It counts
// ticks, and knows nothing of seats or connections.
package grace

import (
	"fmt"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
)

const (
	// MaxPause is how long one round may be paused in all, with the countdowns after its pauses.
	MaxPause = 5 * time.Minute
	// maxCountdown is the most time that a player gets to find their keys again.
	maxCountdown = 3 * time.Second
)

// A Pause is that of one round. Its zero value is a round that has never been paused.
type Pause struct {
	// Phase is what players are shown: a wait, and then a countdown. It is empty while the round goes on.
	Phase     room.Phase `json:"phase,omitzero"`
	Countdown int        `json:"countdown,omitzero"`
	// Used counts the ticks for which the round has stood still.
	Used int `json:"used,omitzero"`
	// HeadStart says that it has stood still with points already scored, which whoever joins is not rated against.
	HeadStart bool `json:"headStart,omitzero"`
	// Asked is the last tick's [Situation.Asked].
	Asked bool `json:"asked,omitzero"`
}

// A Situation is what a pause depends on, at one tick.
type Situation struct {
	// Asked says that a player wants it paused, and Alone that no other person has a stake in the round.
	Asked, Alone bool
	// Ranked says that a run for a board is under way, where time to think would be an edge.
	Ranked   bool
	Draining bool
	// Scored says that the player, or their team, has points.
	Scored   bool
	TickRate int
	// Countdown is the one before the round.
	Countdown time.Duration
}

// Holds reports whether the round stands still on this tick.
func (p *Pause) Holds() bool { return p.Phase != "" }

// TicksLeft is the most for which the round may still wait, before its countdown.
func (p *Pause) TicksLeft(tickRate int) int {
	if p.Phase == room.Countdown {
		return p.Countdown
	}
	return max(0, int(MaxPause/time.Second)*tickRate-p.Used)
}

// Advance is called before each tick of a round in play. It may return a line for the player
// who asks, which says why the round goes on.
func (p *Pause) Advance(s Situation) (why string) {
	fresh, waited := s.Asked && !p.Asked, p.Phase == room.Waiting
	p.Asked = s.Asked
	switch {
	case !s.Asked:
	case !s.Alone && waited:
		why = "Someone has joined you, so the round goes on."
	case !s.Alone:
	case s.Ranked:
		why = "This run counts for a board, so it goes on."
	case s.Draining:
		why = "The server is shutting down, so the round goes on."
	case p.Used >= int(MaxPause/time.Second)*s.TickRate:
		why = fmt.Sprintf("A round can be paused for %d minutes in all, so it goes on.", MaxPause/time.Minute)
	default:
		p.Phase, p.Countdown, p.HeadStart = room.Waiting, 0, p.HeadStart || s.Scored
		p.Used++
		return ""
	}
	if waited {
		p.Phase, p.Countdown = room.Countdown, int(min(s.Countdown, maxCountdown)*time.Duration(s.TickRate)/time.Second)
	} else if p.Holds() {
		p.Countdown--
	}
	if p.Countdown > 0 {
		p.Used++
	} else {
		p.Phase = ""
	}
	if !fresh && !waited {
		return ""
	}
	return why
}
