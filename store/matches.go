package store

import (
	"math"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// Match is the result of one round.
type Match struct {
	ID              int64 // chosen by the caller, and unique over restarts
	Game, Mode, Map string
	Public          bool
	// Finished is false for a round cut short by a shutdown or a fault. It
	// counts as played, but brings no win, and is rated only against leavers.
	Finished       bool
	Started, Ended time.Time
	Players        []Entry
}

// Entry is one player's part in a match. Kills and Deaths are for showing the
// match; totals come from [Store.RecordKill].
type Entry struct {
	Party
	Team                  int // 0 where everyone plays for themselves
	Points, Kills, Deaths int
	Place                 int // 1 is first; players who tie share a place
	Won, Left             bool
}

// RecordMatch is [Store.RecordResult] for a match that no room played. Everyone
// counts as there from the start, and a public match is rated.
func (s *Store) RecordMatch(m Match) {
	result := &round.Result{
		ID: m.ID, Map: m.Map, Started: m.Started, Ended: m.Ended, Finished: m.Finished,
		Room: spec.Room{Options: spec.Options{Game: m.Game, Mode: m.Mode}, Listed: m.Public, Rated: m.Public},
	}
	for _, e := range m.Players {
		result.Standings = append(result.Standings, round.Standing{
			Player: round.Player(e.Party), Team: sim.Team(e.Team), Points: e.Points, Kills: e.Kills, Deaths: e.Deaths,
			Place: e.Place, Won: e.Won && m.Finished && !e.Left,
			// Whoever left did so at the last moment, and forfeits.
			Left: e.Left, LeftAt: math.MaxInt64, Losing: e.Left,
		})
	}
	s.RecordResult(result, nil)
}
