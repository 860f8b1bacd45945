package room

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
)

// A Kill is a death, as it should be stored.
type Kill struct {
	// Match and Seq identify the kill.
	Match  int64
	Seq    int
	Time   time.Time
	Game   string
	Listed bool
	// Killer is nil if nobody gets the kill.
	Killer *Person
	Victim Person
}

// A Result is a round that has ended, as it should be stored. A round that only
// built-in bots played gives no result, and no kills.
type Result struct {
	Match int64
	Room  Info
	// Finished is false for a round that was cut short, which nobody wins.
	Finished       bool
	Started, Ended time.Time
	Standings      []Standing

	// Round is the whole result, which the room's frames carry too.
	Round *round.Result
	// Recording is nil unless the round has a Replay.
	Recording *recording.Recording
	// ShowRatings puts the rating changes on the room's screens. Any goroutine
	// may call it, at any time.
	ShowRatings func([]rating.Stake)
}

// A Standing is one player's part in a [Result].
type Standing struct {
	Party
	Points, Kills, Deaths int
	// Place counts from 1. Those who left come last.
	Place     int
	Won, Left bool
}
