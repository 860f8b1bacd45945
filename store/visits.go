package store

import (
	"database/sql"
	"errors"
	"time"
)

// A VisitCount adds what has become known of one visit to the sums of the hour of Began.
// Each of its facts but Player is to be given once. It has no address.
type VisitCount struct {
	Began  time.Time `json:"began"`
	Client string    `json:"client"`
	// Arrived counts the visit itself. Returning says that its visitor came with an account.
	Arrived   bool `json:"arrived,omitzero"`
	Returning bool `json:"returning,omitzero"`
	// Player is an account that was here in that hour. Guest says that it has ended without one.
	Player int64 `json:"player,omitzero"`
	Guest  bool  `json:"guest,omitzero"`
	// NotAlone says that another person was online, and Met that one had a seat in its room.
	NotAlone bool `json:"notAlone,omitzero"`
	Met      bool `json:"met,omitzero"`
}

// CountVisit queues the write.
func (s *Store) CountVisit(c VisitCount) { s.queue.add(&write{Visit: &c}) }

func (l *ledger) saveVisit(tx *sql.Tx, c *VisitCount) error {
	player, day, hour := l.merges.follow(c.Player), c.Began.UTC().Format(time.DateOnly), c.Began.UTC().Hour()
	var firstThisHour, firstToday, isNew bool
	// An account that is made just before midnight may first be counted just after it.
	err := tx.QueryRow(`
		SELECT coalesce(hours & (1 << ?3), 0) = 0, hours IS NULL,
			date(joined + 60, 'unixepoch') >= ?2 AND NOT EXISTS (SELECT 1 FROM player_days WHERE player = ?1 AND day < ?2)
		FROM players LEFT JOIN player_days ON player = id AND day = ?2 WHERE id = ?1`, player, day, hour).Scan(&firstThisHour, &firstToday, &isNew)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	if firstThisHour {
		_, err := tx.Exec(`INSERT INTO player_days VALUES (?, ?, 1 << ?) ON CONFLICT DO UPDATE SET hours = hours | excluded.hours`, player, day, hour)
		if err != nil {
			return err
		}
	}
	_, err = tx.Exec(`
		INSERT INTO visit_sums (day, hour, client, visits, returned, not_alone, met, guests, players, first_today, new_players)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET visits = visits + excluded.visits, returned = returned + excluded.returned,
			not_alone = not_alone + excluded.not_alone, met = met + excluded.met, guests = guests + excluded.guests,
			players = players + excluded.players, first_today = first_today + excluded.first_today, new_players = new_players + excluded.new_players`,
		day, hour, c.Client, c.Arrived, c.Returning, c.NotAlone, c.Met, c.Guest, firstThisHour, firstToday, firstToday && isNew)
	return err
}
