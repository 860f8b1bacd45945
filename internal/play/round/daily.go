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

// OnDay gives a round of a daily mode the day's seed, and puts it on the day's
// board unless it has another map, more time or other rules than everyone else.
func (s Setup) OnDay(day Day, game *sim.Game) Setup {
	if !s.Room.ModeOf(game).Daily {
		return s
	}
	s.Seed = uint64(day)
	if usual := s.Room.Usual(game).RoundTime; s.Map == day.Map(game) && s.Room.Extra == "" && (usual == 0 || s.Room.RoundTime <= usual) {
		s.Day = day
	}
	return s
}
