package store

import (
	"context"
	"time"
)

const (
	defaultStandings = 10
	maxStandings     = 100
)

// Board chooses a leaderboard.
type Board struct {
	Game  string
	Week  bool // this UTC week, for which counts and ratings start afresh on Monday
	Bots  bool // bots' accounts instead of people's
	Limit int  // 10 if not set, and at most 100
}

// Standing is one line of a leaderboard. Kills leaves out kills of bots.
type Standing struct {
	Rank        int    `json:"rank"`
	Name        string `json:"name"`
	Rating      int    `json:"rating"`
	GamesPlayed int    `json:"games_played"`
	Wins        int    `json:"wins"`
	Kills       int    `json:"kills"`
	Deaths      int    `json:"deaths"`
}

// The order is that of the index totals_by_rank, so nothing is sorted.
const leaderboardQuery = `
	SELECT name, rating, games_played, wins, kills - bot_kills, deaths
	FROM totals t JOIN players p ON p.id = t.player
	WHERE week = ? AND game = ? AND t.bot = ?
	ORDER BY rating DESC, kills - bot_kills DESC, wins DESC, player LIMIT ?`

// Leaderboard ranks players by rating, then kills, then wins.
func (s *Store) Leaderboard(ctx context.Context, b Board) ([]Standing, error) {
	week := int64(allTime)
	if b.Week {
		week = weekOf(time.Now())
	}
	if b.Limit <= 0 {
		b.Limit = defaultStandings
	}
	standings, err := list(ctx, s.readers,
		func(s *Standing) []any {
			return []any{&s.Name, &s.Rating, &s.GamesPlayed, &s.Wins, &s.Kills, &s.Deaths}
		},
		leaderboardQuery, week, b.Game, b.Bots, min(b.Limit, maxStandings))
	for i := range standings {
		standings[i].Rank = i + 1
	}
	return standings, err
}
