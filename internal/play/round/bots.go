package round

import (
	"cmp"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// timeToChoose is how far into a round a change of the bots' level still counts for the whole of it.
const timeToChoose = 5 * time.Second

// botLevel is the skill of the built-in bot in a seat, at the last step.
func (r *Round) botLevel(seat sim.Seat) sim.Level {
	return cmp.Or(r.lineup[seat].Level, r.journal.Levels[seat], r.journal.Room.Bots)
}

// noteBots keeps the weakest level that the bots have played at, and whether someone has built a lead on easier ones than the room's.
func (r *Round) noteBots() {
	var level sim.Level
	eased, away, points := false, false, 0
	for seat, e := range r.tally.seated {
		switch {
		case e == nil:
		case e.Player == BuiltIn:
			level, eased = r.botLevel(e.Seat), r.lineup[seat].Level == sim.Easy
		default:
			away, points = away || e.away, max(points, e.Points)
		}
	}
	t := &r.tally
	if !away && (t.now() <= timeToChoose || level.Strength() < t.botLevel.Strength()) {
		t.botLevel = level
	}
	t.headStart = t.headStart || eased && points >= clearLead
}

// RivalBots returns the standings of the built-in bots that a player was up against.
func (r *Result) RivalBots(of Standing) (bots []Standing) {
	for _, s := range r.Standings {
		if s.Player == BuiltIn && !Teammates(s, of) {
			bots = append(bots, s)
		}
	}
	return bots
}
