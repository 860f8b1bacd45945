package store

import (
	"database/sql"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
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
	// public says that it counts on the leaderboards too. A rating is shown there wherever it was won.
	public                                       bool
	games, wins, kills, deaths                   int
	botKills, botDeaths, boardKills, boardDeaths int
	rating, ratedRounds                          int
}

const addToTotals = `
	INSERT INTO totals (player, week, game, bot, games_played, wins, kills, deaths, bot_kills, rating, rated_rounds,
		on_board, board_games, board_wins, board_kills, board_deaths, bot_deaths)
	SELECT id, ?2, ?3, bot, ?4, ?5, ?6, ?7, ?8, ?9 + ?10, ?11, ?12 OR ?11 > 0, ?12 * ?4, ?12 * ?5, ?12 * ?13, ?12 * ?14, ?15 FROM players WHERE id = ?1
	ON CONFLICT DO UPDATE SET games_played = games_played + ?4, wins = wins + ?5, kills = kills + ?6,
		deaths = deaths + ?7, bot_kills = bot_kills + ?8, bot_deaths = bot_deaths + ?15, rating = rating + ?9, rated_rounds = rated_rounds + ?11,
		on_board = on_board OR excluded.on_board, board_games = board_games + excluded.board_games, board_wins = board_wins + excluded.board_wins,
		board_kills = board_kills + excluded.board_kills, board_deaths = board_deaths + excluded.board_deaths`

// add does nothing for a player who has no account, or has it no longer.
func (l *ledger) add(tx *sql.Tx, player, week int64, game string, t tally) error {
	if player <= 0 {
		return nil
	}
	_, err := tx.Stmt(l.addToTotals).Exec(player, week, game, t.games, t.wins, t.kills, t.deaths, t.botKills,
		t.rating, rating.First, t.ratedRounds, t.public, t.boardKills, t.boardDeaths, t.botDeaths)
	return err
}

// markPlayed gives an account totals, without which it counts as unused and may be deleted.
func (l *ledger) markPlayed(tx *sql.Tx, player int64, game string) error {
	return l.add(tx, player, allTime, game, tally{})
}

func count(happened bool) int {
	if happened {
		return 1
	}
	return 0
}
