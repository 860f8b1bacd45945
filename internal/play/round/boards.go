package round

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

// A Day counts days in UTC from 1 January 1970. The zero value is no day.
type Day int64

const secondsADay = 24 * 60 * 60

// DayOf returns the day in which a time falls.
func DayOf(t time.Time) Day { return Day(t.Unix() / secondsADay) }

// String gives the date, such as 2026-12-26.
func (d Day) String() string { return time.Unix(int64(d)*secondsADay, 0).UTC().Format(time.DateOnly) }

// Map is the day's map in a daily mode.
func (d Day) Map(game *sim.Game) sim.Map {
	maps := game.DailyMaps
	if maps == nil {
		maps = game.Maps
	}
	if len(maps) == 0 {
		return sim.Map{}
	}
	return maps[int(d)%len(maps)]
}

// MapIn is the day's map in a mode that has a board. Where a host has replaced it, a lasting board is that of the host's.
func (d Day) MapIn(game *sim.Game, mode sim.Mode) sim.Map {
	usual := d.Map(game)
	for _, arena := range game.MapsFor(mode) {
		if mode.Records && arena.Name == usual.Name {
			return arena
		}
	}
	return usual
}

// RecordsSeed is that of every round in a mode that keeps records.
const RecordsSeed = 1

// OnDay gives a round the seed that everyone on its board has. It puts one of a daily mode
// on the day's board unless it has another map, more time or other rules than everyone else.
func (s Setup) OnDay(day Day, game *sim.Game) Setup {
	switch mode := s.Room.ModeOf(game); {
	case mode.Records:
		s.Seed = RecordsSeed
	case mode.Daily:
		s.Seed = uint64(day)
		if s.Map == day.Map(game) && s.fair(game) {
			s.Day = day
		}
	}
	return s
}

// fair reports whether the room's options give no edge over the usual ones.
func (s *Setup) fair(game *sim.Game) bool {
	usual := s.Room.Usual(game).RoundTime
	return s.Room.Extra == "" && (usual == 0 || s.Room.RoundTime <= usual)
}

// Rules is a fingerprint of how a mode plays on a map. Zero is none.
type Rules uint32

// A Board tells apart the boards of one mode. A daily one has a day, and a lasting one has
// its map's name. The zero value is no board.
type Board struct {
	Day   Day    `json:"day,omitzero"`
	Map   string `json:"map,omitzero"`
	Rules Rules  `json:"rules,omitzero"`
}

// A Run is the board that a round counts for, if any, and how far the round has got.
type Run struct {
	Board Board
	// Ticks is zero once the round is over.
	Ticks int
}

// Run puts the round on its board, if it counts for one. It asks rulesOf the first time, and until then a result has no rules.
func (r *Round) Run(rulesOf func(*sim.Game, sim.Mode, sim.Map) Rules) (run Run) {
	if !r.tally.tracked {
		return run
	}
	// A daily round that another release began on its own map has unknown rules, and joins the runs made before it.
	if day := r.journal.Day; r.rules == 0 && (day == 0 || r.journal.Map == day.Map(r.game)) {
		r.rules = rulesOf(r.game, r.tally.mode, r.journal.Map)
	}
	run.Board = Board{Day: r.journal.Day, Rules: r.rules}
	if r.journal.Day == 0 {
		run.Board.Map = r.journal.Map.Name
	}
	if !r.Over() {
		run.Ticks = r.journal.Ticks
	}
	return run
}

// Board is the one that the round counts for, if any. In a result from an earlier release it has no rules.
func (r *Result) Board() Board {
	if r.Records && r.Rules != 0 {
		return Board{Map: r.Map, Rules: r.Rules}
	}
	return Board{Day: r.Day, Rules: r.Rules}
}

// Score returns what a standing's run is ranked by. It reports false if that is nothing.
func (r *Result) Score(s Standing) (score Score, ok bool) {
	return Score{s.Points, s.Milliseconds}, s.Milliseconds > 0 || !r.Timed && s.Points > 0
}

// addRun gives a standing its time, medal and track.
func (r *Round) addRun(result *Result, standing *Standing, e *entry) {
	if result.Timed && r.ending == decided && e.alive && !e.Left {
		standing.Milliseconds = milliseconds(r.journal.Ticks, r.game)
	}
	if score, ok := result.Score(*standing); ok && r.tally.tracked {
		standing.Medal = result.Medals.Earned(score)
		if standing.ID != 0 {
			standing.Track = e.track.Track()
		}
	}
}
