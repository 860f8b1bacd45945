package rating

import "fmt"

// A Reason is a stable word for why a round was not rated for a player.
type Reason string

// The reasons.
const (
	BuiltIn     Reason = "built_in"
	Private     Reason = "private"
	Custom      Reason = "custom"
	Friendly    Reason = "friendly"
	Guest       Reason = "guest"
	Late        Reason = "late"
	LeftEarly   Reason = "left_early"
	CutShort    Reason = "cut_short"
	NoRival     Reason = "no_rival"
	HeadStart   Reason = "head_start"
	Cooperative Reason = "cooperative"
	// Replayed is for the results of a replay, which keeps no ratings.
	Replayed Reason = "replay"
)

var wording = map[Reason]struct{ label, sentence string }{
	BuiltIn:     {"", ""},
	Private:     {"private", "Not rated: this room is private."},
	Custom:      {"custom", "Not rated: this room has options of its own."},
	Friendly:    {"friendly", "Not rated: this tournament is a friendly."},
	Guest:       {"guest", "Not rated: a guest has no rating."},
	Late:        {"late", "Not rated: you came after half time."},
	LeftEarly:   {"early", "Not rated: you left within 20 seconds."},
	CutShort:    {"stopped", "Not rated: the round was cut short."},
	NoRival:     {"no rival", "Not rated: no rival with an account played."},
	HeadStart:   {"warm-up", "Not rated: it began as one player's warm-up."},
	Cooperative: {"no rival", "Not rated: this mode has no rivals."},
}

// Label is the change, or a word for why there is none, for a column of a table.
func (s Stake) Label() string {
	switch {
	case s.Unrated != "":
		return wording[s.Unrated].label
	case !s.Settled:
		return "…"
	}
	return fmt.Sprintf("%+d", s.Change)
}

// Explain tells the player what the label does not. It may be empty.
func (s Stake) Explain() string {
	switch {
	case s.Unrated != "":
		return wording[s.Unrated].sentence
	case !s.Settled:
		return "Your rating changes once the result is saved."
	case s.Reduced:
		return "Repeat wins, and wins over newcomers, count less."
	case s.Change == 0:
		return "Rated, and as the ratings foretold: no change."
	}
	return ""
}
