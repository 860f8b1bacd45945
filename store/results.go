package store

import (
	"database/sql"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
)

// RecordResult queues a round's result, and never blocks. Recording it again does
// nothing. When it is written, rated is told how the ratings move, unless it is nil.
func (s *Store) RecordResult(result *round.Result, rated func([]rating.Stake)) {
	s.queue.add(&write{Result: result, rated: rated})
}

func (s *Store) recording(result *round.Result, rated func([]rating.Stake)) change {
	return func(tx *sql.Tx) error {
		stakes, err := s.saveResult(tx, result)
		if stakes != nil && rated != nil {
			rated(stakes)
		}
		return err
	}
}

func (s *Store) saveResult(tx *sql.Tx, played *round.Result) ([]rating.Stake, error) {
	l, r := s.ledger, new(*played)
	r.Standings = slices.Clone(r.Standings)
	for i, s := range r.Standings {
		r.Standings[i].ID = l.merges.follow(s.ID)
	}
	if r.Abandoned() {
		stakes, err := l.countResult(tx, r)
		if err != nil {
			return nil, err
		}
		return stakes, s.saveGains(tx, r, stakes) // a second time changes nothing
	}
	room, ended := r.Room, r.Ended.Unix()
	added, err := affect(tx, `
		INSERT INTO matches (id, game, mode, map, public, finished, started, ended, players, room, bots, seats, round_seconds, room_id, tournament, cooperative, options, played)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''), nullif(?, 0), nullif(?, 0), nullif(?, 0), nullif(?, ''), ?, ?, nullif(?, 0)) ON CONFLICT DO NOTHING`,
		r.ID, room.Game, room.Mode, r.Map, room.Listed, r.Finished, r.Started.Unix(), ended, len(r.Standings),
		room.Name, room.Bots, room.Seats, int(room.RoundTime.Seconds()), room.ID, room.Tournament, r.Cooperative, room.Extra, secondsPlayed(r))
	if err != nil || added == 0 {
		return nil, err
	}
	stakes, err := l.countResult(tx, r)
	if err == nil {
		err = s.saveGains(tx, r, stakes)
	}
	if err == nil {
		err = saveChartPoints(tx, r, stakes)
	}
	if err == nil {
		err = saveRivalries(tx, r)
	}
	if err != nil {
		return nil, err
	}
	for i, s := range r.Standings {
		seen := r.Ended
		if s.Left {
			seen = r.Started.Add(s.LeftAt)
		}
		_, err := tx.Exec(`
			INSERT INTO entries (match_id, position, player, bot, ended, team, place, points, kills, deaths, won, left_early, rating_change, rated, alias, figures)
			VALUES (?1, ?2, (SELECT id FROM players WHERE id = ?3), ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, iif(?3 > 0, NULL, nullif(?16, '')), ?17);
			UPDATE players SET last_seen = max(last_seen, min(?5, ?15)) WHERE id = ?3`,
			r.ID, i, s.ID, s.Bot, ended, s.Team, s.Place, s.Points, s.Kills, s.Deaths, s.Won, s.Left,
			stakes[i].Change, stakes[i].Unrated == "", seen.Unix(), s.Name, figuresOf(r, s))
		if err != nil {
			return nil, err
		}
	}
	return stakes, nil
}

// countResult adds a result to the week's totals and to those of all time, and
// returns how it moved the ratings of all time.
func (l *ledger) countResult(tx *sql.Tx, r *round.Result) (settled []rating.Stake, err error) {
	stakes := rating.Judge(r)
	records, err := readRecords(tx, r, stakes)
	if err != nil {
		return nil, err
	}
	for _, week := range periods(r.Ended) {
		if err := readRatings(tx, r, week, records); err != nil {
			return nil, err
		}
		inPeriod := rating.Settle(stakes, records)
		for i, s := range r.Standings {
			t := tally{public: r.Room.Listed, games: 1, wins: count(s.Won), rating: inPeriod[i].Change, ratedRounds: count(stakes[i].Unrated == "")}
			if r.Solo {
				t = tally{} // no game played, but the row says that the account is in use
			}
			if err := l.add(tx, s.ID, week, r.Room.Game, t); err != nil {
				return nil, err
			}
		}
		if week == allTime {
			settled = inPeriod
		}
	}
	return settled, saveRecentWins(tx, r, stakes)
}

// secondsPlayed goes by the round's own clock, which stands still in a pause. It is zero if that is not known.
func secondsPlayed(r *round.Result) int {
	var last time.Duration
	for _, s := range r.Standings {
		last = max(last, s.Arrived+s.Played)
	}
	return int(min(last, r.FullTime).Round(time.Second).Seconds())
}
