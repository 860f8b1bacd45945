package store

import (
	"fmt"
	"testing"
)

func TestKillsAndDeathsAreCountedAgainstTheSameRivals(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob, hal, eve := f.person("ann"), f.person("bob"), f.account("hal", true), f.account("eve", true)
	seq := 0
	for _, pair := range [][2]Party{{ann, builtIn}, {ann, hal}, {ann, guest}, {bob, builtIn}, {hal, eve}, {hal, builtIn}} {
		f.RecordKill(kill(1, seq, pair[0], pair[1]))
		f.RecordKill(kill(1, seq+1, pair[1], pair[0]))
		seq += 2
	}
	f.settle()
	check(t, f.Merge(t.Context(), bob.ID, ann.ID))
	f.expect(`SELECT name, kills, bot_kills, deaths, bot_deaths FROM player_stats ORDER BY name`, "ann|4|3|4|3", "eve|1|1|1|1", "hal|3|2|3|2")
	var boards string
	for _, bots := range []bool{false, true} {
		rows, err := f.Leaderboard(t.Context(), Board{Game: "tanks", Bots: bots})
		check(t, err)
		for _, row := range rows {
			boards += fmt.Sprint(row.Name, " ", row.Kills, "/", row.Deaths, ";")
		}
	}
	if want := "ann 1/1;hal 2/2;eve 1/1;"; boards != want {
		t.Errorf("the boards have %s, want %s", boards, want)
	}
}

func TestAnUpgradeTakesDeathsToBotsOffTheBoards(t *testing.T) {
	t.Parallel()
	// Ann died to a person, to a bot in public and in private, to a drone, and in a later week to a bot. One more death has been pruned.
	dir := olderFolder(t, `
		INSERT INTO players (id, name, name_key, bot, joined, last_seen) VALUES (1, 'ann', 'ann', 0, 1, 1);
		INSERT INTO totals (player, week, game, bot, games_played, wins, kills, deaths, bot_kills, rating, board_deaths)
		VALUES (1, 0, 'tanks', 0, 1, 0, 0, 6, 0, 1000, 5), (1, 345600, 'tanks', 0, 1, 0, 0, 4, 0, 1000, 3);
		INSERT INTO matches (id, game, mode, map, public, finished, started, ended, players, cooperative) VALUES (2, 'tanks', 'survival', '', 1, 1, 1, 1, 1, 1);
		INSERT INTO kills (match_id, seq, time, game, public, killer_bot, victim, victim_bot) VALUES
			(1, 1, 400000, 'tanks', 1, 0, 1, 0), (1, 2, 400000, 'tanks', 1, 1, 1, 0), (1, 3, 400000, 'tanks', 0, 1, 1, 0),
			(2, 1, 400000, 'tanks', 1, NULL, 1, 0), (3, 1, 1000000, 'tanks', 1, 1, 1, 0)`)
	openFixture(t, dir).expect(`SELECT deaths, bot_deaths, board_deaths FROM totals ORDER BY week`, "6|4|2", "4|3|1")
}
