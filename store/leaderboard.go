package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"
)

const (
	defaultBoardRows = 10
	maxBoardRows     = 100
)

// Board chooses a leaderboard.
type Board struct {
	Game  string `json:"game,omitzero"`
	Week  bool   `json:"week,omitzero"`  // this UTC week, for which counts and ratings start afresh on Monday
	Bots  bool   `json:"bots,omitzero"`  // bots' accounts instead of people's
	Limit int    `json:"limit,omitzero"` // 10 if not set, and at most 100
	// Offset is how many ranks to skip. Player, if set, takes its place, and asks
	// for the page of Limit rows that holds the player of this name.
	Offset int    `json:"offset,omitzero"`
	Player string `json:"player,omitzero"`
}

// LeaderboardRow is one line of a leaderboard, which counts public rooms only. Kills
// and Deaths leave out built-in bots, and for a person all bots.
type LeaderboardRow struct {
	Rank        int    `json:"rank"`
	Name        string `json:"name"`
	Rating      int    `json:"rating"`
	GamesPlayed int    `json:"games_played"`
	Wins        int    `json:"wins"`
	Kills       int    `json:"kills"`
	Deaths      int    `json:"deaths"`
	Rated       bool   `json:"rated"` // false until the player's first rated round
}

// bannedPlayers takes the arguments of bannedArgs.
const bannedPlayers = `
	SELECT player FROM bans WHERE player IS NOT NULL AND (until IS NULL OR until > :now)
	UNION ALL SELECT value FROM json_each(:banned)`

// bannedArgs lists the accounts whose bans are not stored yet.
func (s *Store) bannedArgs() []any {
	banned := []int64{}
	for _, c := range s.queue.queuedSanctions() {
		if !c.Mute && c.InForce() {
			banned = append(banned, c.Player)
		}
	}
	queued, _ := json.Marshal(banned) // numbers always encode
	return []any{sql.Named("now", time.Now().Unix()), sql.Named("banned", string(queued))}
}

// The order is that of the index totals_by_rank, so nothing is sorted.
const leaderboardQuery = `
	SELECT name, rating, board_games, board_wins, board_kills, board_deaths, rated_rounds > 0
	FROM totals t JOIN players p ON p.id = t.player
	WHERE on_board AND week = :week AND game = :game AND t.bot = :bot AND t.player NOT IN (` + bannedPlayers + `)
	ORDER BY rated_rounds > 0 DESC, rating DESC, board_kills DESC, board_wins DESC, player LIMIT :limit`

// Leaderboard puts rated players first, and ranks by rating, then kills, then wins.
// It leaves out those who are banned.
// It returns [ErrNotFound] if the board's Player is not on it. With an Offset or a
// Player, the rows may be a second old for each thousand on the board.
func (s *Store) Leaderboard(ctx context.Context, b Board) ([]LeaderboardRow, error) {
	if b.Limit <= 0 {
		b.Limit = defaultBoardRows
	}
	b.Limit = min(b.Limit, maxBoardRows)
	if b.Offset > 0 || b.Player != "" {
		return s.lowerPage(ctx, b)
	}
	return s.topOf(ctx, b, b.Limit)
}

// topOf reads the whole board if limit is negative.
func (s *Store) topOf(ctx context.Context, b Board, limit int) ([]LeaderboardRow, error) {
	week := int64(allTime)
	if b.Week {
		week = weekOf(time.Now())
	}
	rows, err := list(ctx, s.readers,
		func(s *LeaderboardRow) []any {
			return []any{&s.Name, &s.Rating, &s.GamesPlayed, &s.Wins, &s.Kills, &s.Deaths, &s.Rated}
		},
		leaderboardQuery, append(s.bannedArgs(), sql.Named("week", week), sql.Named("game", b.Game), sql.Named("bot", b.Bots), sql.Named("limit", limit))...)
	for i := range rows {
		rows[i].Rank = i + 1
	}
	return rows, err
}
