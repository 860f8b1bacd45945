package store

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
)

func (f *fixture) reach(id int64, player Party, goals ...string) {
	result := match(id, player, builtIn)
	result.Started, result.Standings[0].Goals = time.Now(), goals
	f.RecordResult(result, nil)
	f.settle()
}

func (f *fixture) expectGoals(player Party, want string) {
	f.t.Helper()
	record, err := f.Progress(f.t.Context(), player.ID)
	check(f.t, err)
	if got := strings.Join(record.Games["tanks"].Goals, " "); got != want {
		f.t.Errorf("player %d has the goals %q, want %q", player.ID, got, want)
	}
}

func TestProgressIsMergedExportedAndDeletedWithItsAccount(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, old := f.person("ann"), f.person("old")
	f.reach(1, ann, "kill")
	f.reach(2, old, "win", "kill")
	f.reach(3, f.account("hal", true), "kill")
	check(t, f.Merge(t.Context(), old.ID, ann.ID))
	f.reach(4, old, "mine") // a round that ended after the merge
	check(t, f.Prune(t.Context(), time.Nanosecond))
	f.expectGoals(ann, "kill win mine")

	data, err := f.Export(t.Context(), ann.ID)
	check(t, err)
	if !json.Valid(data) || !strings.Contains(string(data), `"goals":["kill","win","mine"]`) {
		t.Errorf("the export is %s", data)
	}
	check(t, f.Delete(t.Context(), ann.ID))
	f.reach(5, ann, "beam")
	f.expect(`SELECT count(*) FROM progress`, "0")
}

func TestAGuestsProgressGoesToTheirAccountAndNeverToAnotherGuest(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, first, second := f.person("ann"), Party{ID: -1}, Party{ID: -2}
	f.reach(1, first, "kill")
	f.reach(2, second, "win")
	check(t, f.KeepProgress(t.Context(), first.ID, ann.ID))
	f.expectGoals(ann, "kill")
	f.expectGoals(first, "")
	late := match(3, second, builtIn)
	late.Started, late.Standings[0].Goals = time.Now(), []string{"mine"}

	check(t, f.Close())
	f = openFixture(t, f.dir)
	f.expectGoals(second, "")
	f.RecordResult(late, nil)
	f.expect(`SELECT count(*) FROM progress WHERE player < 0`, "0")
}

func TestAnUpgradeKeepsAVeteransBotsAndCountsTheirDays(t *testing.T) {
	t.Parallel()
	dir := olderFolder(t, `
		INSERT INTO players (id, name, name_key, bot, joined, last_seen) VALUES (1, 'ann', 'ann', 0, 1, 1);
		INSERT INTO totals (player, week, game, bot, games_played, wins, kills, deaths, bot_kills, rating)
		VALUES (1, 0, 'tanks', 0, 5, 1, 0, 0, 0, 1000), (1, 0, 'snakes', 0, 1, 0, 0, 0, 0, 1000);
		INSERT INTO matches (id, game, mode, map, public, finished, started, ended, players)
		SELECT key + 1, 'tanks', 'ffa', '', 1, 1, 1, value * 86400 + key, 1 FROM json_each('[10, 11, 11, 12, 20, 21]');
		INSERT INTO entries (match_id, position, player, bot, ended, team, place, points, kills, deaths, won, left_early, rating_change)
		SELECT id, 0, 1, 0, ended, 0, 1, 0, 0, 0, 0, 0, 0 FROM matches`)
	record, err := openFixture(t, dir).Progress(t.Context(), 1)
	check(t, err)
	got := fmt.Sprintf("%v %s %s", record.Days.On(21), record.Games["tanks"].Skill.Level(), record.Games["snakes"].Skill.Level())
	if want := "Streak: 2 days (longest 3). Play tomorrow to keep it. normal easy"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
