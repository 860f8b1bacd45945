package store

import (
	"database/sql"
	"fmt"
	"testing"
	"time"
)

// crowd is 100,000 players, 100,000 matches of four and a million kills, all
// from this week. player1 has taken part in a tenth of the matches, and has full charts and 1,000 rivals.
const crowd = `
	CREATE TEMP TABLE n AS WITH RECURSIVE r(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM r WHERE i < 999999) SELECT i FROM r;
	INSERT INTO players (id, name, name_key, joined, last_seen) SELECT i + 1, 'player' || (i + 1), 'player' || (i + 1), :now, :now FROM n LIMIT 100000;
	INSERT INTO matches (id, game, mode, map, public, finished, started, ended, players) SELECT i, 'tanks', 'ffa', 'yard', 1, 1, :now, :now, 4 FROM n LIMIT 100000;
	INSERT INTO entries (match_id, position, player, bot, ended, team, place, points, kills, deaths, won, left_early, rating_change, rated)
		SELECT i / 4, i % 4, iif(i % 40 = 0, 1, 1 + i * 7919 % 100000), 0, :now - i % 9973, 0, 1 + i % 4, 3, 3, 2, i % 4 = 0, 0, 0, 1 FROM n LIMIT 400000;
	INSERT INTO kills (match_id, seq, time, game, public, killer, killer_bot, victim, victim_bot)
		SELECT i / 10, i % 10, :now, 'tanks', 1, 1 + abs(random()) % 100000, 0, 1 + abs(random()) % 100000, i % 3 = 0 FROM n;
	INSERT INTO totals (player, week, game, bot, games_played, wins, kills, deaths, bot_kills, rating, rated_rounds, on_board, board_games, board_wins, board_kills, board_deaths)
		SELECT killer, week, 'tanks', 0, 4, 1, count(*), 10, sum(victim_bot), 800 + abs(random()) % 400, 4, 1, 4, 1, count(*) - sum(victim_bot), 10
		FROM kills, (SELECT 0 AS week UNION SELECT :week) GROUP BY killer, week;
	INSERT OR IGNORE INTO totals SELECT 1, 0, 'tanks', 0, 10000, 2500, 0, 0, 0, 1000, 10000, 0, 0, 0, 0, 0, 0;
	INSERT INTO chart_points SELECT 1, 'tanks', iif(i % 2, 'rating', 'accuracy'), :now - i, 83, i % 100 FROM n LIMIT 240;
	INSERT INTO rivalries SELECT 1, 'tanks', i + 2, 1, i % 30, 15, 0, 40, 40, :now FROM n LIMIT 1000;`

// BenchmarkCrowd reports each call beside a baseline: the leaderboard counted
// from the kills themselves.
func BenchmarkCrowd(b *testing.B) {
	f := newFixture(b)
	_, err := f.admin.Exec(crowd, sql.Named("now", time.Now().Unix()), sql.Named("week", weekOf(time.Now())))
	check(b, err)

	var baseline float64
	run := func(name string, call func() (rows int, err error)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if rows, err := call(); err != nil || rows == 0 {
					b.Fatal(rows, err)
				}
			}
			each := b.Elapsed().Seconds() / float64(b.N)
			if baseline == 0 {
				baseline = each
			}
			b.ReportMetric(1000*each, "ms/op")
			b.ReportMetric(baseline/each, "times-faster")
		})
	}
	run("baseline", func() (int, error) {
		rows, err := list(b.Context(), f.readers, func(name *string) []any { return []any{name} },
			`SELECT name FROM kills JOIN players ON id = killer WHERE game = 'tanks' AND NOT victim_bot GROUP BY killer ORDER BY count(*) DESC LIMIT 100`)
		return len(rows), err
	})
	for _, week := range []bool{false, true} {
		run(fmt.Sprint("leaderboard/week=", week), func() (int, error) {
			rows, err := f.Leaderboard(b.Context(), Board{Game: "tanks", Week: week, Limit: 100})
			return len(rows), err
		})
	}
	last, err := f.Leaderboard(b.Context(), Board{Game: "tanks", Offset: 99_000})
	check(b, err)
	for name, board := range map[string]Board{"offset": {Offset: 99_000}, "player": {Player: last[0].Name}} {
		board.Game, board.Limit = "tanks", 100
		run("leaderboard/"+name, func() (int, error) {
			rows, err := f.Leaderboard(b.Context(), board)
			return len(rows), err
		})
	}
	run("profile", func() (int, error) {
		p, err := f.Profile(b.Context(), "player1", 0)
		return len(p.Recent), err
	})
	b.Run("record", func(b *testing.B) {
		seq := 0
		for b.Loop() {
			for range 10 * batchSize {
				seq++
				f.RecordKill(kill(-1, seq, Party{ID: int64(1 + seq*7919%100000)}, Party{ID: int64(1 + seq%100000)}))
			}
			f.settle()
		}
		b.ReportMetric(float64(seq)/b.Elapsed().Seconds(), "kills/s")
	})
	check(b, f.Close())
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			check(b, openFixture(b, f.dir).Close())
		}
	})
}
