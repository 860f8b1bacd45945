// Package ranks fills a leaderboard, a profile or a history, for tests that need a long one.
package ranks

import (
	"database/sql"
	"path/filepath"
	"testing"

	_ "modernc.org/sqlite" // the driver
)

// Fill puts player1 to playerN at those ranks of the all-time board of tanks, in
// the database of a data folder. The accounts that were there come after them.
func Fill(t testing.TB, data string, players int) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(data, "hovershell.db")+"?_pragma=busy_timeout(10000)")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	_, err = db.Exec(`
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
		INSERT INTO players (name, name_key, joined, last_seen) SELECT 'player' || i, 'player' || i, 0, 0 FROM n;
		INSERT OR REPLACE INTO totals (player, week, game, bot, games_played, wins, kills, deaths, bot_kills, rating, rated_rounds, on_board)
		SELECT id, 0, 'tanks', 0, 1, 0, 0, 0, 0, iif(joined = 0, 9000 - substr(name, 7), 1000), 1, 1 FROM players`, players)
	if err != nil {
		t.Fatal(err)
	}
}
