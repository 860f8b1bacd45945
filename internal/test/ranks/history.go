package ranks

import (
	"database/sql"
	"testing"
	"time"
)

// history has an account for every 50 kills and a round of four for every ten, over the year before :now. More come in the evening and at the weekend.
const history = `
	CREATE TEMP TABLE n AS WITH RECURSIVE r(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM r WHERE i < max(:kills, 365 * 48) - 1) SELECT i, i * 2654435761 % 1000003 AS noise FROM r;
	INSERT INTO players (id, name, name_key, joined, last_seen)
		SELECT i + 1, 'player' || i, 'player' || i, joined, iif(i % 5 < 2, :now, joined) FROM (SELECT *, :now - i * 50 * 365 * 86400 / :kills AS joined FROM n LIMIT :kills / 50);
	INSERT INTO matches (id, game, mode, map, public, finished, started, ended, players)
		SELECT i + 1, 'tanks', '["ffa","ffa","ffa","teams","teams","ctf","survival"]' ->> (noise % 7), '["yard","yard","citadel","crossfire","maze"]' ->> (noise % 5), 1, 1, ended - 100 - noise % 120, ended, 4
		FROM (SELECT *, :now - i * 10 * 365 * 86400 / :kills AS ended FROM n LIMIT :kills / 10);
	INSERT INTO entries (match_id, position, player, bot, ended, team, place, points, kills, deaths, won, left_early, rating_change, rated)
		SELECT id, i % 4, 1 + i % (:kills / 50), i % 4 = 3, ended, iif(mode IN ('teams', 'ctf'), 1 + i % 2, 0), 1 + i % 4, 3, 3, 2, i % 4 = id * id % 7 % 4, noise % 11 = 0, 0, 1
		FROM n JOIN matches ON id = i / 4 + 1;
	INSERT INTO kills (match_id, seq, time, game, public, killer, killer_bot, victim, victim_bot, weapon, bounced)
		SELECT id, i % 10, ended, 'tanks', 1, 1 + noise % (:kills / 50), noise % 3 = 0, 1 + i % (:kills / 50), 0,
			'["shell","shell","shell","shell","scatter shot","railgun","mine"]' ->> (noise % 7), noise % 7 < 5 AND noise % 5 = 0
		FROM n JOIN matches ON id = i / 10 + 1;
	INSERT INTO visit_sums (day, hour, client, visits, returned, not_alone, met, guests, players, first_today, new_players)
		SELECT day, hour, client, visits, visits * 3 / 4, visits * 2 / 3, visits / 2, visits / 5, visits - visits / 5, (visits + 1) / 2, visits / 6 FROM (
			SELECT *, (noise % 5 + 3) * max(1, 8 - abs(hour - 19)) * iif(strftime('%w', day) IN ('5', '6'), 3, 2) / 12 AS visits
			FROM (SELECT date(:now - i / 48 * 86400, 'unixepoch') AS day, i % 24 AS hour, iif(i % 48 < 24, 'ssh', 'web') AS client, noise FROM n LIMIT 365 * 48))
		WHERE visits > 0;
	DROP TABLE n`

// FillHistory gives a new database a year of visits and rounds, with a number of kills.
func FillHistory(t testing.TB, db *sql.DB, kills int) {
	t.Helper()
	if _, err := db.Exec(history, sql.Named("now", time.Now().Unix()), sql.Named("kills", kills)); err != nil {
		t.Fatal(err)
	}
}
