package store

import (
	"database/sql"
	"slices"
	"time"
)

// Match is the result of one round.
type Match struct {
	ID              int64 // chosen by the caller, and unique over restarts
	Game, Mode, Map string
	Public          bool
	// Finished is false for a round cut short by a shutdown or a fault. It
	// counts as played, but brings no win, and moves only leavers' ratings.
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

// RecordMatch queues a result, and never blocks. Recording it again does
// nothing.
func (s *Store) RecordMatch(m Match) {
	m.Players = slices.Clone(m.Players)
	for i, e := range m.Players {
		m.Players[i].Won = e.Won && m.Finished && !e.Left
	}
	s.queue.add(func(tx *sql.Tx) error { return s.ledger.saveMatch(tx, m) })
}

func (l *ledger) saveMatch(tx *sql.Tx, m Match) error {
	added, err := affect(tx, `
		INSERT INTO matches (id, game, mode, map, public, finished, started, ended, players)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		m.ID, m.Game, m.Mode, m.Map, m.Public, m.Finished, m.Started.Unix(), m.Ended.Unix(), len(m.Players))
	if err != nil || added == 0 {
		return err
	}
	if _, err := l.countMatch(tx, m, weekOf(m.Ended)); err != nil {
		return err
	}
	changes, err := l.countMatch(tx, m, allTime)
	if err != nil {
		return err
	}
	for i, e := range m.Players {
		_, err := tx.Exec(`
			INSERT INTO entries (match_id, position, player, bot, ended, team, place, points, kills, deaths, won, left_early, rating_change)
			VALUES (?, ?, (SELECT id FROM players WHERE id = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			m.ID, i, e.ID, e.Bot, m.Ended.Unix(), e.Team, e.Place, e.Points, e.Kills, e.Deaths, e.Won, e.Left, changes[i])
		if err != nil {
			return err
		}
	}
	return nil
}

// countMatch adds a match to the totals of one period, and returns how it
// moved each entry's rating there.
func (l *ledger) countMatch(tx *sql.Tx, m Match, week int64) ([]int, error) {
	ratings := make([]int, len(m.Players))
	for i, e := range m.Players {
		if e.ID == 0 {
			continue
		}
		err := tx.QueryRow(`SELECT coalesce((SELECT rating FROM totals WHERE player = ? AND week = ? AND game = ?), ?)`,
			e.ID, week, m.Game, firstRating).Scan(&ratings[i])
		if err != nil {
			return nil, err
		}
	}
	changes := m.ratingChanges(ratings)
	for i, e := range m.Players {
		if err := l.add(tx, e.ID, week, m.Game, tally{games: 1, wins: count(e.Won), rating: changes[i]}); err != nil {
			return nil, err
		}
	}
	return changes, nil
}
