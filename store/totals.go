package store

import (
	"database/sql"
	"time"
)

// allTime stands in the place of a week for the totals that never start afresh.
const allTime = 0

// weekOf is the Monday, 00:00 UTC, that starts t's week, in Unix seconds.
func weekOf(t time.Time) int64 {
	return t.Truncate(7 * 24 * time.Hour).Unix() // the zero time is a Monday
}

// periods are the rows of totals to which something done at t adds.
func periods(t time.Time) [2]int64 { return [2]int64{allTime, weekOf(t)} }

// tally is an amount to add to a player's totals.
type tally struct {
	games, wins, kills, deaths, botKills, rating int
}

const addToTotals = `
	INSERT INTO totals (player, week, game, bot, games_played, wins, kills, deaths, bot_kills, rating)
	SELECT id, ?2, ?3, bot, ?4, ?5, ?6, ?7, ?8, ?9 + ?10 FROM players WHERE id = ?1
	ON CONFLICT DO UPDATE SET games_played = games_played + ?4, wins = wins + ?5, kills = kills + ?6,
		deaths = deaths + ?7, bot_kills = bot_kills + ?8, rating = rating + ?9`

// add does nothing for a player who has no account, or has it no longer.
func (l *ledger) add(tx *sql.Tx, player, week int64, game string, t tally) error {
	if player == 0 {
		return nil
	}
	_, err := tx.Stmt(l.addToTotals).Exec(player, week, game, t.games, t.wins, t.kills, t.deaths, t.botKills, t.rating, firstRating)
	return err
}

func count(happened bool) int {
	if happened {
		return 1
	}
	return 0
}
